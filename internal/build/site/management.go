package site

import (
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// Each area has out-of-band leaves of its own, standing among the racks that
// they serve. No leaf carries its own management port: the last port of each
// goes to the area's next leaf. Where the zones start in one hall, their first
// leaves carry each other's. Any other area starts with two leaves that do.

// leastManagementPorts is the most that a leaf can use up on its way to one
// device: two other zones' first leaves, its own rack's PDUs, the device and its
// rack's PDUs, and the next leaf.
func leastManagementPorts(pdus int) int { return 2*pdus + 4 }

func (l *siteLayout) startManagement() {
	f, n := &l.floor, l.networks[graph.OutOfBand]
	hall := f.firstHall(spineZone)
	if f.firstHall(nodeZone) != hall {
		return
	}
	spines, nodes := f.area(spineZone, hall), f.area(nodeZone, hall)
	areas := []*area{spines, nodes}
	if !f.lacksServiceRacks() && f.firstHall(serviceZone) == hall {
		areas = []*area{f.area(serviceZone, hall), spines, nodes}
	}
	for _, a := range areas {
		n.open(a, 0)
	}
	// The service zone may be empty, so it carries no other.
	for _, a := range areas {
		carrier := spines
		if a == spines {
			carrier = nodes
		}
		n.manage(a.filling[n.id], carrier.filling[n.id])
	}
	for _, a := range areas {
		l.mount(a, n.leaf(a.filling[n.id]))
	}
}

// startChain gives an area its first two out-of-band leaves.
func (l *siteLayout) startChain(a *area) {
	n := l.networks[graph.OutOfBand]
	first := n.open(a, l.slot)
	l.mount(a, n.leaf(first))
	second := n.open(a, l.slot)
	n.manage(second, first)
	n.manage(first, second)
	l.mount(a, n.leaf(second))
	a.filling[n.id], a.spare = first, second
}

// install gives a device a rack, a unit and an out-of-band port.
func (l *siteLayout) install(a *area, d graph.Device) {
	if a.filling[graph.OutOfBand] == nil {
		l.startChain(a)
	}
	ports := 1
	if l.bringsPDUs(a, d) {
		ports += l.spec.Racks.PDUs
	}
	l.makeManagementRoom(a, ports)
	l.mount(a, d)
	a.filling[graph.OutOfBand].take(d, 1, reserved)
}

// bringsPDUs reports whether a device needs out-of-band ports for its rack's PDUs too.
func (l *siteLayout) bringsPDUs(a *area, d graph.Device) bool {
	if p := l.floor.pins[d]; p != nil {
		return p.bringsPDUs
	}
	n := l.needOf(d)
	if a.rackFor(n) != nil {
		return false
	}
	_, position := l.floor.nextRack(a, n)
	return !slices.ContainsFunc(l.floor.pinsIn[position], func(p *pin) bool { return p.HoldsSU })
}

// makeManagementRoom opens an area's next out-of-band leaf, unless the last has
// so many ports free beside that for the next.
func (l *siteLayout) makeManagementRoom(a *area, ports int) {
	n := l.networks[graph.OutOfBand]
	switch last := a.filling[n.id]; {
	case last == nil:
		l.startChain(a)
	case n.free(last) > ports:
	case a.spare != nil:
		a.filling[n.id], a.spare = a.spare, nil
	default:
		next := n.open(a, l.slot)
		n.manage(next, last)
		l.mount(a, n.leaf(next))
	}
}

// mount puts a device where it is pinned, or else in the area. A new rack's PDUs get their ports.
func (l *siteLayout) mount(a *area, d graph.Device) {
	var position int
	if p := l.floor.pins[d]; p != nil {
		l.floor.record(d, p.position, p.Unit)
		if !p.bringsPDUs {
			return
		}
		position = p.position
	} else {
		opened := l.floor.mount(a, d, l.needOf(d))
		if opened == nil || opened.pins != nil {
			return
		}
		position = opened.position
	}
	for n := range l.spec.Racks.PDUs {
		a.filling[graph.OutOfBand].take(l.spec.Racks.pdu(position, n), 1, reserved)
	}
}

func (l *siteLayout) needOf(d graph.Device) need {
	own := l.footprintOf(d)
	return need{units: own.units, watts: own.watts, fromTop: d.Role.IsSwitch(), side: l.sideOf(d)}
}
