package site

import (
	"maps"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// LooseSU is an SU that has devices today, and whose other nodes would stand past the
// end of the user's table. Rows added later for another hall would take all of it there.
type LooseSU struct {
	// Hall is empty on a floor that names none.
	Hall string
	// Lacks is the compute racks that its hall needs more.
	Lacks int
	// Leaf is its first. Placing that would hold the SU in its hall.
	Leaf graph.Device
}

// LooseSU is nil if every SU's hall is settled.
func (s *Site) LooseSU() *LooseSU {
	l := s.inventory.layout
	for _, su := range slices.Sorted(maps.Keys(l.suLacks)) {
		if l.isLoose(su) {
			return &LooseSU{l.floor.table.hallNames[l.suAreas[su].hall], l.suLacks[su], graph.Device{Role: graph.Leaf, Index: su * l.compute.Units.LeavesPerSU()}}
		}
	}
	return nil
}

// noteLackingRacks is called after each node slot.
func (l *siteLayout) noteLackingRacks() {
	if l.floor.table == nil || !l.bySU() {
		return
	}
	a := l.nodeArea
	if lacks := len(a.taken) - len(l.floor.table.positions[a.hall][a.zone]); lacks > 0 {
		l.suLacks[l.slot/l.compute.Units.NodesPerSU] = lacks
	}
}

// isLoose takes an SU that lacks racks.
func (l *siteLayout) isLoose(su int) bool {
	return l.isStarted(su) && !l.isPinned(su)
}

// areasWithShortSU marks those in which placed holds an SU that lacks racks for its other nodes.
func (l *siteLayout) areasWithShortSU() map[areaKey]bool {
	areas := map[areaKey]bool{}
	for su := range l.suLacks {
		if l.isPinned(su) {
			areas[l.suAreas[su].areaKey] = true
		}
	}
	return areas
}

// isStarted reports whether an SU has devices today.
func (l *siteLayout) isStarted(su int) bool {
	return su*l.compute.Units.NodesPerSU < l.compute.SlotsFor(l.compute.Spec.Nodes) || l.expandedSUs[su]
}

// isPinned reports whether a placed node or leaf gives an SU its hall.
func (l *siteLayout) isPinned(su int) bool {
	units := &l.compute.Units
	for d := range l.floor.pins {
		if d.Role == graph.Node && units.SlotOf(d.Index)/units.NodesPerSU == su ||
			d.Role == graph.Leaf && d.Network == graph.Compute && d.Index/units.LeavesPerSU() == su {
			return true
		}
	}
	return false
}
