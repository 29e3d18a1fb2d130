package bgp

import (
	"cmp"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/design/match"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// VacatedPort is a port whose node or switch has left the design of a fabric with
// tenants. That device may still be plugged in, so the port must stay shut.
type VacatedPort struct {
	Switch string `json:"switch"`
	Number int    `json:"number"`
	Lanes  int    `json:"lanes"`
}

// VacatedPorts lists Options.Vacated by switch, without any that the design lacks.
func (p *Plan) VacatedPorts() map[graph.Device][]catalog.Port {
	ports := map[graph.Device][]catalog.Port{}
	for _, v := range p.Options.Vacated {
		d, found := p.Design.Find(v.Switch)
		if found && d.Role.IsSwitch() && p.Fabric.Has(d) && v.Number >= 0 && v.Number < p.Fabric.Model(d).PortCount() && v.Lanes >= 1 && v.Lanes <= mostLanes {
			ports[d] = append(ports[d], catalog.Port{Number: v.Number, Lanes: v.Lanes})
		}
	}
	return ports
}

// mostLanes bounds the split of a port in a damaged handle.
const mostLanes = 64

// KeepVacated sets Options.Vacated from the routing that p follows. A design does not
// know what it once had, and a switch may run any earlier routing.
func (p *Plan) KeepVacated(before *Plan) {
	if len(p.Options.Tenants) == 0 || before.Fabric.Network != p.Fabric.Network {
		return
	}
	same, ports := match.Of(before.Design, p.Design), before.VacatedPorts()
	for d := range before.Fabric.Switches() {
		for _, link := range before.Fabric.LinksOf(d) {
			if lower := link.A.Device; link.B.Device == d && (lower.Role == graph.Node || lower.Role.IsSwitch()) {
				if _, stays := same.Later(lower); !stays && !p.Design.IsRetired(lower) {
					ports[d] = append(ports[d], link.B.Port)
				}
			}
		}
	}
	var vacated []VacatedPort
	for was, list := range ports {
		d, stays := same.Later(was)
		if !stays || same.Fate(was) == match.Replaced {
			continue
		}
		taken := p.TakenPorts(d)
		for _, port := range list {
			if !taken[port.Number] {
				taken[port.Number] = true
				vacated = append(vacated, VacatedPort{p.Design.Name(d), port.Number, port.Lanes})
			}
		}
	}
	slices.SortFunc(vacated, func(a, b VacatedPort) int { return cmp.Or(cmp.Compare(a.Switch, b.Switch), a.Number-b.Number) })
	p.Options.Vacated = vacated
}

// TakenPorts marks, by number, a switch's ports that have a cable on any lane.
func (p *Plan) TakenPorts(d graph.Device) map[int]bool {
	taken := map[int]bool{}
	for _, link := range p.Fabric.LinksOf(d) {
		near, _ := link.From(d)
		taken[near.Port.Number] = true
	}
	return taken
}
