package site

import (
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

const (
	// unitMicrometres is 1.75 inches.
	unitMicrometres = 44_450
	// TrayMM is the height of the cable tray above the top unit of the racks.
	TrayMM = 300
)

// Metres is the route of one of the site's links with its slack, rounded up to
// 0.1 m. Between racks a cable goes up to the tray, along and across the rows,
// and down again.
func (s *Site) Metres(link *graph.Link) float64 {
	a, b := s.endsOf(link)
	if a.rack == b.rack {
		return s.metres(distance(int(a.unit), int(b.unit)), 0)
	}
	plan := s.inventory.layout.floor.plan
	from, to := plan.spot(int(a.rack)), plan.spot(int(b.rack))
	return s.metres(s.unitsToTray(a, from, to)+s.unitsToTray(b, to, from), 2*TrayMM+s.trayMM(from, to))
}

// TrunkRoute is the route of a link that the site's trunks would carry if it were
// a fibre. It is false for any other link.
func (s *Site) TrunkRoute(link *graph.Link) (graph.TrunkRoute, bool) {
	trunks, plan := s.Spec.Trunks, s.inventory.layout.floor.plan
	if trunks == nil {
		return graph.TrunkRoute{}, false
	}
	a, b := s.endsOf(link)
	from, to := plan.spot(int(a.rack)), plan.spot(int(b.rack))
	if from.hall == to.hall && (trunks.Between == BetweenHalls || from.row == to.row) {
		return graph.TrunkRoute{}, false
	}
	return graph.TrunkRoute{
		CordA: s.metres(s.unitsToTray(a, from, to), TrayMM), Trunk: s.metres(0, s.trayMM(from, to)), CordB: s.metres(s.unitsToTray(b, to, from), TrayMM),
		Connectors: trunks.Connectors,
	}, true
}

// endsOf finds a link's devices. On a user's floor, one that is only expected and
// has no place counts as standing with the other.
func (s *Site) endsOf(link *graph.Link) (a, b rackPlace) {
	a, hasA := s.placeOf(link.A.Device)
	b, hasB := s.placeOf(link.B.Device)
	switch {
	case s.Spec.Floor == nil:
	case !hasA:
		a = b
	case !hasB:
		b = a
	}
	return a, b
}

// metres adds the slack to a cable's way past so many units and along so many millimetres.
func (s *Site) metres(units, mm int) float64 {
	mm += s.Spec.Racks.SlackMM + sizing.CeilDiv(units*unitMicrometres, milli)
	return float64(max(sizing.CeilDiv(mm, 100), 1)) / 10
}

// unitsToTray is from a device's lowest unit to the top of the racks that its cable must clear.
func (s *Site) unitsToTray(place rackPlace, at, far rackSpot) int {
	l, tallest := s.inventory.layout, max(s.Spec.Racks.Units, at.tallest)
	if l.systems != nil {
		tallest = max(tallest, l.systems.height)
	}
	if floor := s.Spec.Floor; floor != nil && !floor.FixedTrays {
		tallest = max(tallest, l.floor.table.tallest[at.hall])
	} else if far.hall == at.hall {
		tallest = max(tallest, far.tallest)
	}
	return tallest + 1 - int(place.unit)
}

// trayMM is the way from above one rack to above another. Between halls it leads through their origins.
func (s *Site) trayMM(from, to rackSpot) int {
	if from.hall == to.hall {
		return distance(from.xMM, to.xMM) + distance(from.yMM, to.yMM)
	}
	route := s.inventory.layout.floor.table.routes[hallPair(from.hall, to.hall)]
	return distance(from.xMM, 0) + distance(from.yMM, 0) + route + distance(to.xMM, 0) + distance(to.yMM, 0)
}

func distance(a, b int) int { return max(a-b, b-a) }
