package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// PlacedRequest is one entry of the argument placed.
type PlacedRequest struct {
	// Name is what the user calls the device, and At is "rack:unit".
	Name, At string
	Device   graph.Device
	// Hardware is that of a node or compute switch, which a change may have brought.
	Hardware graph.Hardware
}

// Placed is a device that stands where its user says.
type Placed struct {
	// Name serves only the errors.
	Name    string `json:"name"`
	Network string `json:"network"`
	Role    string `json:"role"`
	Plane   int    `json:"plane,omitempty"`
	Index   int    `json:"index"`
	Rack    string `json:"rack"`
	Unit    int    `json:"unit"`
	// Units and Watts, unless 0, replace those of its kind of device.
	Units int `json:"units,omitempty"`
	Watts int `json:"watts,omitempty"`
	// HoldsSU marks a compute leaf. Placed where it stands already, it changes no other device's place.
	HoldsSU bool `json:"holds_su,omitempty"`
}

// SplitPlace reads "rack:unit". The unit may be written as on a rack's rail: "U12".
func SplitPlace(at string) (rack string, unit int, ok bool) {
	rack, number, _ := strings.Cut(at, ":")
	unit, err := strconv.Atoi(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(number)), "u"))
	return strings.TrimSpace(rack), unit, err == nil
}

func (r *PlacedRequest) resolve(racks RackSpec, baseModel string) (Placed, error) {
	d := r.Device
	p := Placed{Name: r.Name, Network: d.Network.String(), Role: d.Role.String(), Plane: d.Plane, Index: d.Index}
	p.HoldsSU = d.Network == graph.Compute && d.Role == graph.Leaf
	var ok bool
	if p.Rack, p.Unit, ok = SplitPlace(r.At); !ok {
		return p, finding.Errorf("placed", "%s is at %.80q. Write its rack and its lowest unit, such as \"A01:40\".", r.Name, r.At)
	}
	var own footprint
	if r.Hardware.Switch != nil {
		own = racks.switchFootprint(r.Hardware.Switch)
	} else if r.Hardware.Server != nil {
		own = racks.forServer(r.Hardware.Server, baseModel).nodeFootprint(r.Hardware.Server)
	}
	p.Units, p.Watts = own.units, own.watts
	return p, nil
}

// Device is false if the names of its network or role are unknown.
func (p *Placed) Device() (graph.Device, bool) {
	network, known := graph.ParseNetwork(p.Network)
	for role := range graph.NCF + 1 {
		if role.String() == p.Role {
			return graph.Device{Network: network, Role: role, Plane: p.Plane, Index: p.Index}, known && min(p.Plane, p.Index) >= 0
		}
	}
	return graph.Device{}, false
}

// pin holds a placed device's units and power from the start, so that the others fill in around it.
type pin struct {
	*Placed
	need
	position int
	// bringsPDUs marks one pin of each rack. The rack's PDUs get their out-of-band
	// ports with that device, as the rack may have no other.
	bringsPDUs bool
}

func (l *siteLayout) addPins() error {
	f := &l.floor
	if len(l.spec.Placed) > 0 {
		f.pins, f.pinsIn = map[graph.Device]*pin{}, map[int][]*pin{}
	}
	for i := range l.spec.Placed {
		p := &pin{Placed: &l.spec.Placed[i]}
		d, known := p.Device()
		if !known || d.Role == graph.PDU {
			return finding.Errorf("placed", "%s takes no rack unit. Remove it: a PDU comes with its rack.", p.Name)
		}
		if other := f.pins[d]; other != nil {
			return finding.Errorf("placed", "%s and %s are the same device. Remove one.", other.Name, p.Name)
		}
		if p.position, known = f.plan.find(p.Rack); !known {
			return f.errNoRack(p)
		}
		p.need = l.needOf(d)
		p.units, p.watts = cmp.Or(p.Units, p.units, 1), cmp.Or(p.Watts, p.watts)
		if err := f.checkInside(p, p.units); err != nil {
			return err
		}
		for _, other := range f.pinsIn[p.position] {
			if p.Unit < other.Unit+other.units && other.Unit < p.Unit+p.units {
				return finding.Errorf("placed", "%s would take %s of rack %s, and %s takes %s. Give one of them other units.",
					p.Name, unitSpan(p.Unit, p.units), p.Rack, other.Name, unitSpan(other.Unit, other.units))
			}
		}
		p.bringsPDUs = f.pinsIn[p.position] == nil
		f.pins[d], f.pinsIn[p.position] = p, append(f.pinsIn[p.position], p)
	}
	return nil
}

func (f *floor) errNoRack(p *pin) error {
	if f.table == nil {
		return finding.Errorf("placed", "%s is in the rack %.80q, which the generated room lacks. Name a rack as racks_csv does, such as r001-03, or list your own in floor_csv.", p.Name, p.Rack)
	}
	advice := "Add a row for it, or name a rack that is there."
	if nearest := finding.Nearest(p.Rack, f.table.names); len(nearest) > 0 {
		advice = "Add a row for it, or did you mean " + prose.Or(nearest...) + "?"
	}
	return finding.Errorf("placed", "%s is in the rack %.80q, which floor_csv lacks. %s", p.Name, p.Rack, advice)
}

func (f *floor) checkInside(p *pin, units int) error {
	height, _ := f.limits(f.plan.spot(p.position))
	switch {
	case units < 1 || units > height:
		return finding.Errorf("placed", "%s is %dU tall, and rack %s has only %dU. Choose a taller rack.", p.Name, units, p.Rack, height)
	case p.Unit < 1 || p.Unit > height-units+1:
		return finding.Errorf("placed", "%s is %dU tall, so at unit %d it is outside rack %s, which has %dU. Give its lowest unit, from 1 to %d.",
			p.Name, units, p.Unit, p.Rack, height, height-units+1)
	}
	return nil
}

// checkReplacedPin refuses new hardware that is too tall for a placed device's units.
func (l *siteLayout) checkReplacedPin(d graph.Device, p *pin) error {
	units := l.footprintOf(d).units
	blocked := slices.ContainsFunc(l.floor.places, func(at rackPlace) bool {
		return int(at.rack) == p.position && int(at.unit) > p.Unit && int(at.unit) < p.Unit+units
	})
	if blocked {
		return finding.Errorf("placed", "the new %s would take %s of rack %s, where another device stands. Give it other units.", p.Name, unitSpan(p.Unit, units), p.Rack)
	}
	p.units = max(p.units, units)
	return l.floor.checkInside(p, units)
}

func unitSpan(lowest, units int) string {
	if units == 1 {
		return "unit " + strconv.Itoa(lowest)
	}
	return "units " + strconv.Itoa(lowest) + " to " + strconv.Itoa(lowest+units-1)
}
