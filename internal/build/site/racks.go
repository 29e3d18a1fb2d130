package site

import (
	"cmp"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// Power is the draw of a site's devices, without cooling.
type Power struct {
	KW float64
	// AssumedKW is the part that comes from devices of unknown power, and
	// TypicalKW that from switches with no known maximum.
	AssumedKW, TypicalKW float64
	// PeakRackKW is the draw of the fullest rack.
	PeakRackKW float64
}

// eachPlace visits the places of the devices that are there today.
func (s *Site) eachPlace(visit func(rackPlace, *footprint)) {
	l := s.inventory.layout
	for _, at := range l.floor.places {
		if s.inventory.has(at.device) && !l.retired[at.device] {
			visit(at, l.footprintOf(at.device))
		}
	}
}

// rackUse is what stands at a rack position.
type rackUse uint8

const (
	noRack rackUse = iota
	ordinaryRack
	rackSystem
)

func (s *Site) findRacksInUse() {
	l := s.inventory.layout
	s.systems = map[int]*rackSystems{}
	for _, at := range l.floor.places {
		if !s.inventory.has(at.device) {
			continue
		}
		for len(s.uses) <= int(at.rack) {
			s.uses = append(s.uses, noRack)
		}
		if system := l.systemOf(at.device); system == nil {
			s.uses[at.rack] = ordinaryRack
		} else if !l.retired[at.device] {
			s.uses[at.rack], s.systems[int(at.rack)] = rackSystem, system
		}
	}
	s.rackIndex = make([]int, len(s.uses))
	racks := 0
	for position, use := range s.uses {
		s.rackIndex[position] = racks
		if use != noRack {
			racks++
		}
	}
}

// watts is a device's draw: that of its kind, or a tray's share of its rack.
func (s *Site) watts(d graph.Device, own *footprint) int {
	if systems := s.inventory.layout.systemOf(d); systems != nil {
		return systems.trayWatts(d)
	}
	return own.watts
}

func (s *Site) indexPlaces() map[graph.Device]rackPlace {
	index := make(map[graph.Device]rackPlace, len(s.inventory.layout.floor.places))
	for _, at := range s.inventory.layout.floor.places {
		index[at.device] = at
	}
	return index
}

// placeOf is the place that is kept for a device, whether it is there yet or not.
func (s *Site) placeOf(d graph.Device) (rackPlace, bool) {
	if d.Role != graph.PDU {
		at, ok := s.places()[d]
		return at, ok
	}
	if s.Spec.Racks.PDUs == 0 || d != (graph.Device{Role: graph.PDU, Index: d.Index}) || d.Index < 0 {
		return rackPlace{}, false
	}
	return rackPlace{device: d, rack: int32(d.Index / s.Spec.Racks.PDUs)}, true // the size limits bound it
}

func (f *floor) rackAt(position int) graph.Rack {
	at := f.plan.spot(position)
	units, watts := f.limits(at)
	rack := graph.Rack{Name: f.plan.name(position), Row: at.row, Number: at.number, Zone: at.zone.String(), X: kilo(at.xMM), Y: kilo(at.yMM), Height: units, MaxKW: kilo(watts)}
	if f.table != nil {
		rack.Hall, rack.Listed = f.table.hallNames[at.hall], true
	}
	return rack
}

// ListsAllLimits reports whether the user's table gives every rack its units and max_kw.
func (s *Site) ListsAllLimits() bool {
	t := s.inventory.layout.floor.table
	return t != nil && !slices.ContainsFunc(t.spots, func(at rackSpot) bool { return at.units == 0 || at.watts == 0 })
}

// LacksServiceRacks reports whether the servers stand in the network racks of the user's floor.
func (s *Site) LacksServiceRacks() bool { return s.inventory.layout.floor.lacksServiceRacks() }

// ListedRacks is every rack of the user's table, without its devices. It is nil for the generated room.
func (s *Site) ListedRacks() []graph.Rack {
	var racks []graph.Rack
	if f := &s.inventory.layout.floor; f.table != nil {
		for position := range f.table.spots {
			racks = append(racks, f.rackAt(position))
		}
	}
	return racks
}

func (s *Site) listRacks() []graph.Rack {
	var racks []graph.Rack
	for position, use := range s.uses {
		if use == noRack {
			continue
		}
		rack := s.inventory.layout.floor.rackAt(position)
		if systems := s.systems[position]; use == rackSystem {
			rack.Model, rack.Height, rack.MaxKW = systems.Model, systems.height, kilo(systems.watts)
		} else {
			for n := range s.Spec.Racks.PDUs {
				rack.PDUs = append(rack.PDUs, s.Spec.Racks.pdu(position, n))
			}
		}
		racks = append(racks, rack)
	}
	watts := make([]int, len(racks))
	s.eachPlace(func(at rackPlace, own *footprint) {
		i, draw := s.rackIndex[at.rack], s.watts(at.device, own)
		racks[i].Devices = append(racks[i].Devices, graph.Mounted{
			Device: at.device, Unit: int(at.unit), Height: own.units, KW: kilo(draw),
			Model: own.model, HeightAssumed: own.unitsAssumed, KWAssumed: own.wattsAssumed, KWTypical: own.wattsTypical,
		})
		racks[i].Units += own.units
		watts[i] += draw
	})
	for i := range racks {
		racks[i].KW = kilo(watts[i])
		slices.SortFunc(racks[i].Devices, func(a, b graph.Mounted) int { return cmp.Compare(a.Unit, b.Unit) })
	}
	return racks
}

// Racks lists the racks in use, row by row or in the order of the user's table. The caller must not change them.
func (s *Site) Racks() []graph.Rack { return s.racks() }

// PDUCount is the PDUs of all ordinary racks in use.
func (s *Site) PDUCount() int { return s.OrdinaryRacks() * s.Spec.Racks.PDUs }

// Place is where a device stands. It is false for one that the site lacks.
func (s *Site) Place(d graph.Device) (graph.Place, bool) {
	at, ok := s.placeOf(d)
	if !ok || !s.has(d) || s.inventory.layout.retired[d] {
		return graph.Place{}, false
	}
	rack := &s.Racks()[s.rackIndex[at.rack]]
	return graph.Place{Rack: rack.Name, Row: rack.Row, Unit: int(at.unit), Height: s.inventory.layout.footprintOf(d).units}, true
}

// Power adds up the devices.
func (s *Site) Power() Power {
	var all, assumed, typical int
	s.eachPlace(func(at rackPlace, own *footprint) {
		draw := s.watts(at.device, own)
		all += draw
		if own.wattsAssumed {
			assumed += draw
		} else if own.wattsTypical {
			typical += draw
		}
	})
	power := Power{KW: kilo(all), AssumedKW: kilo(assumed), TypicalKW: kilo(typical)}
	for _, rack := range s.Racks() {
		power.PeakRackKW = max(power.PeakRackKW, rack.KW)
	}
	return power
}

func kilo(n int) float64 { return float64(n) / milli }
