package site

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// checkFloorHolds refuses a floor that lacks racks for today's devices, or for the
// room that is kept between them.
func (c *inventory) checkFloorHolds() error {
	f := &c.layout.floor
	if f.table == nil {
		return nil
	}
	lacking := map[areaKey]int{}
	// reached marks the zones whose last device of today has been passed, going backwards.
	var reached [zoneCount]bool
	holdsDevices, short := false, c.layout.areasWithShortSU()
	for _, place := range slices.Backward(f.places) {
		at := f.plan.spot(int(place.rack))
		reached[at.zone] = reached[at.zone] || f.pins[place.device] == nil && c.has(place.device)
		if key := (areaKey{at.zone, at.hall}); reached[at.zone] && at.lacking > 0 && (!short[key] || c.has(place.device)) {
			lacking[key] = max(lacking[key], at.lacking)
			holdsDevices = holdsDevices || c.has(place.device)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	// The count includes the rest of the last SU, which would be refused next.
	for su, lacks := range c.layout.suLacks {
		if key := c.layout.suAreas[su].areaKey; lacking[key] > 0 && f.table.hallNames[0] != "" && c.layout.isLoose(su) {
			lacking[key] = max(lacking[key], lacks)
		}
	}
	var racks []string
	keys := slices.SortedFunc(maps.Keys(lacking), func(x, y areaKey) int { return cmp.Or(int(y.zone)-int(x.zone), x.hall-y.hall) })
	for _, key := range keys {
		racks = append(racks, prose.Count(lacking[key], key.zone.String()+" rack")+f.table.inHall(key.hall))
	}
	why := " They stay empty today, as room for later spines or servers that come between today's devices."
	if holdsDevices {
		why = c.layout.whyLacking(keys[0])
	}
	return finding.Errorf("floor_csv", "the floor is too small: it lacks %s. Add them at the end of the table.%s", prose.And(racks...), why)
}

// whyLacking names the rule that a user who has counted the racks may not know of.
func (l *siteLayout) whyLacking(key areaKey) string {
	f := &l.floor
	if l.areasWithShortSU()[key] && f.table.positions[key.hall][key.zone] != nil {
		return " An SU stands in one hall, and placed holds one there. If that hall is full, keep nodes as it was, and add the others with a fabric_expansion that has new_sus = true."
	}
	for _, at := range f.places {
		d, p := at.device, f.pins[at.device]
		ofSU := d.Role == graph.Node || d.Network == graph.Compute && d.Role.Tier() == 1
		if p != nil && ofSU == (key.zone == nodeZone) && f.table.positions[key.hall][key.zone] == nil && f.plan.spot(p.position).hall == key.hall {
			return fmt.Sprintf(" Or take %s out of placed: a device in that hall needs leaves there.", p.Name)
		}
	}
	for n, taken := range f.areas[key].taken {
		if position := f.plan.nth(key.zone, key.hall, n); !taken && f.pinsIn[position] == nil {
			units, watts := f.limits(f.plan.spot(position))
			return fmt.Sprintf(" Rack %s stays empty, as its %dU and %s are too little for %s.", f.plan.name(position), units, prose.KW(watts), l.largestIn(key.zone))
		}
	}
	switch halls, _ := f.plan.halls(key.zone); {
	case key.zone == nodeZone && len(halls) > 1 && !l.bySU():
		return " This fabric has no SUs to deal out, so all its nodes stand in one hall."
	case key.zone == nodeZone && len(halls) > 1:
		return " An SU stands in one hall, so the last racks of a hall stay empty if they can't hold a whole one. The last SU counts whole too."
	case key.zone == nodeZone && l.bySU() && f.table.hallNames[0] != "":
		return " The compute racks hold the leaves too, and the last SU counts whole."
	case key.zone == nodeZone:
		return " The compute racks hold the leaves too."
	case l.spec.Redundant && len(f.table.positions[key.hall][key.zone]) < pair:
		return " A redundant site needs at least two, so that no rack holds both leaves of a pair or all spines."
	}
	return ""
}

func (l *siteLayout) largestIn(z zone) string {
	node := l.footprints.of(graph.Device{Role: graph.Node})
	switch {
	case z != nodeZone:
		return "the next device"
	case l.systems != nil:
		return fmt.Sprintf("a %s, of %dU and %s", l.systems.Model, l.systems.height, prose.KW(l.systems.watts))
	}
	return fmt.Sprintf("a node of %dU and %s", node.units, prose.KW(node.watts))
}

// CheckCables refuses cables between halls that have no route, and placed devices
// that take a host's cable out of its hall.
func (s *Site) CheckCables() error {
	f := &s.inventory.layout.floor
	t := f.table
	if t == nil || len(t.hallNames) == 1 {
		return nil
	}
	hallOf := func(d graph.Device) int {
		at, _ := s.placeOf(d)
		return t.spot(int(at.rack)).hall
	}
	for i := range s.Spec.Placed {
		p := &s.Spec.Placed[i]
		d, _ := p.Device()
		if _, stands := s.Place(d); !stands {
			continue
		}
		for _, link := range s.Wiring.AllLinksOf(d) {
			if a, b := link.A.Device, link.B.Device; link.Kind == graph.HostLink && hallOf(a) != hallOf(b) {
				return finding.Errorf("placed", "with %s in rack %s, the cable from %s%s to %s%s would leave its hall. Place it in the hall of the devices that it is cabled to.",
					p.Name, p.Rack, s.Wiring.Name(a), t.inHall(hallOf(a)), s.Wiring.Name(b), t.inHall(hallOf(b)))
			}
		}
	}
	if halls := len(t.hallNames); len(t.routes) == halls*(halls-1)/2 {
		return nil
	}
	for link := range s.Wiring.Links() {
		halls := hallPair(hallOf(link.A.Device), hallOf(link.B.Device))
		if _, given := t.routes[halls]; !given && halls[0] != halls[1] {
			a, b := t.hallNames[halls[0]], t.hallNames[halls[1]]
			return finding.Errorf("hall_routes_m", "cables run between the halls %s and %s, such as from %s to %s, and no route is given. "+
				"Add %q, with the metres of tray from one hall's origin to the other's.",
				a, b, s.Wiring.Name(link.A.Device), s.Wiring.Name(link.B.Device), a+"/"+b)
		}
	}
	return nil
}
