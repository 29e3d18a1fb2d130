package site

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// floor gives devices their racks and units, whether they are there yet or not.
type floor struct {
	spec *RackSpec
	plan floorPlan
	// table is the plan if that is the user's, and else nil.
	table  *table
	places []rackPlace
	areas  map[areaKey]*area
	// pins has the devices of the argument placed, and pinsIn the same by rack position.
	pins   map[graph.Device]*pin
	pinsIn map[int][]*pin
}

// rackPlace is the place that is kept for one device.
type rackPlace struct {
	device graph.Device
	// rack is a position of the floorPlan.
	rack, unit int32
}

type areaKey struct {
	zone zone
	hall int
}

// area is the racks of one zone in one hall. It has leaves of its own in every
// service network, so that no host's cable leaves the hall.
type area struct {
	areaKey
	// open is the racks that are being filled: one, and more where devices must
	// stand apart. previous is the last one to have filled up.
	open     []*openRack
	previous *openRack
	// taken marks the racks that were opened, by their number in the area. Those
	// before unsuited[n] are taken, or can't meet the need n.
	taken    []bool
	unsuited map[need]int
	// filling is the leaves that take the next host, and spare an out-of-band leaf that waits for its turn.
	filling [graph.OutOfBand + 1]*leafGroup
	spare   *leafGroup
}

// need is what a device or a whole rack-scale system asks of a rack.
type need struct {
	units, watts int
	// fromTop marks a switch.
	fromTop bool
	side    side
	whole   bool
}

// openRack is a rack that devices are being mounted in.
type openRack struct {
	position, height int
	// bottom and top are the units taken from either end.
	bottom, top, freeWatts int
	pins                   []*pin
	sides                  rackSides
}

func newFloor(spec *Spec) (floor, error) {
	f := floor{spec: &spec.Racks, plan: newRoom(&spec.Racks), areas: map[areaKey]*area{}}
	if spec.Floor == nil {
		return f, nil
	}
	var err error
	f.table, err = spec.Floor.table()
	f.plan = f.table
	return f, err
}

// lacksServiceRacks reports whether the network racks must take the servers too.
func (f *floor) lacksServiceRacks() bool {
	return f.table != nil && f.table.zoneHalls[serviceZone] == nil
}

func (f *floor) area(z zone, hall int) *area {
	key := areaKey{z, hall}
	if f.areas[key] == nil {
		f.areas[key] = &area{areaKey: key, unsuited: map[need]int{}}
	}
	return f.areas[key]
}

// firstHall is that of a zone's first rack.
func (f *floor) firstHall(z zone) int {
	if halls, _ := f.plan.halls(z); halls != nil {
		return halls[0]
	}
	return 0
}

// limits is the height and the power of an ordinary rack.
func (f *floor) limits(at rackSpot) (units, watts int) {
	return cmp.Or(at.units, f.spec.Units), cmp.Or(at.watts, f.spec.MaxWatts)
}

// pdu numbers a PDU after its rack's position.
func (r *RackSpec) pdu(position, n int) graph.Device {
	return graph.Device{Role: graph.PDU, Index: position*r.PDUs + n}
}

// closeRacks has the next device start a new rack.
func (a *area) closeRacks() { a.open, a.previous = nil, nil }

// rackFor is the open rack that takes a device, or nil. A device that must stand
// apart from an open rack may go back to the previous one, which saves a rack.
func (a *area) rackFor(n need) *openRack {
	keptApart := false
	for _, r := range a.open {
		if r.takes(n) {
			return r
		}
		keptApart = keptApart || r.sides.clash(n.side)
	}
	if keptApart && a.previous != nil && a.previous.takes(n) {
		return a.previous
	}
	return nil
}

// mount puts a device in an open rack, or else in the area's next. A rack that
// had no room for it is closed. opened is nil unless a rack was opened.
func (f *floor) mount(a *area, d graph.Device, n need) (opened *openRack) {
	r := a.rackFor(n)
	for i := 0; i < len(a.open) && a.open[i] != r; {
		if a.open[i].sides.clash(n.side) {
			i++
		} else {
			a.previous = a.open[i]
			a.open = slices.Delete(a.open, i, i+1)
		}
	}
	if r == nil {
		r = f.emptyRack(f.takeRack(a, n), n)
		a.open, opened = append(a.open, r), r
	}
	unit := r.unitFor(n)
	if n.fromTop {
		r.top = r.height - unit + 1
	} else {
		r.bottom = unit + n.units - 1
	}
	r.freeWatts -= n.watts
	r.sides.add(n.side)
	f.record(d, r.position, unit)
	return opened
}

func (f *floor) record(d graph.Device, position, unit int) {
	f.places = append(f.places, rackPlace{d, int32(position), int32(unit)}) // the size limits bound both
}

// nextRack is the first free rack of an area that meets a need: its number there, and its position.
func (f *floor) nextRack(a *area, n need) (i, position int) {
	for i = a.unsuited[n]; ; i++ {
		if position = f.plan.nth(a.zone, a.hall, i); (i >= len(a.taken) || !a.taken[i]) && f.meets(position, n) {
			return i, position
		}
	}
}

// takeRack takes that rack, and returns its position.
func (f *floor) takeRack(a *area, n need) int {
	i, position := f.nextRack(a, n)
	for len(a.taken) <= i {
		a.taken = append(a.taken, false)
	}
	a.taken[i], a.unsuited[n] = true, i+1
	return position
}

// meets holds a rack-scale system only to the limits that the user's table gives for its very rack.
func (f *floor) meets(position int, n need) bool {
	if !n.whole {
		return f.emptyRack(position, n).takes(n)
	}
	at := f.plan.spot(position)
	return at.lacking > 0 || f.pinsIn[position] == nil && cmp.Or(at.units, n.units) >= n.units && cmp.Or(at.watts, n.watts) >= n.watts
}

// emptyRack has only its pinned devices. A rack that the floor lacks is large enough for the need.
func (f *floor) emptyRack(position int, n need) *openRack {
	at, r := f.plan.spot(position), &openRack{position: position, pins: f.pinsIn[position]}
	r.height, r.freeWatts = f.limits(at)
	if at.lacking > 0 {
		r.height, r.freeWatts = max(r.height, n.units), max(r.freeWatts, n.watts)
	}
	for _, p := range r.pins {
		r.freeWatts -= p.watts
		r.sides.add(p.side)
	}
	return r
}

func (r *openRack) takes(n need) bool {
	return n.watts <= r.freeWatts && !r.sides.clash(n.side) && r.unitFor(n) > 0
}

// unitFor stacks servers from the bottom and switches from the top, around the
// pinned devices. It is 0 if there is no room.
func (r *openRack) unitFor(n need) int {
	lowest, highest := r.bottom+1, r.height-r.top-n.units+1
	unit, step := lowest, 1
	if n.fromTop {
		unit, step = highest, -1
	}
	for ; unit >= lowest && unit <= highest; unit += step {
		if !slices.ContainsFunc(r.pins, func(p *pin) bool { return unit < p.Unit+p.units && p.Unit < unit+n.units }) {
			return unit
		}
	}
	return 0
}

// stillOpen is the rack at a position if it can take further devices, or else nil.
func (a *area) stillOpen(position int) *openRack {
	for _, r := range append(slices.Clone(a.open), a.previous) {
		if r != nil && r.position == position {
			return r
		}
	}
	return nil
}

// clone is a copy that shares nothing which mounting changes.
func (a *area) clone() *area {
	c := &area{areaKey: a.areaKey, taken: slices.Clone(a.taken), unsuited: maps.Clone(a.unsuited), spare: a.spare.clone()}
	for _, r := range a.open {
		c.open = append(c.open, new(*r))
	}
	if a.previous != nil {
		c.previous = new(*a.previous)
	}
	for id, g := range a.filling {
		c.filling[id] = g.clone()
	}
	return c
}
