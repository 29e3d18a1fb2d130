package nos

import (
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/view"
)

// retiredPorts lists, by switch, the ports that nodes had when they were retired, and the vacated ones.
func retiredPorts(plan *bgp.Plan) map[graph.Device][]catalog.Port {
	ports, revisions := plan.VacatedPorts(), plan.Design.Revisions()
	for i, next := range revisions[1:] {
		if next.AsBuilt == nil {
			continue
		}
		before := graph.NewWiring(revisions[i].Graph, plan.Fabric.Network)
		for node := range before.Nodes() {
			if _, stays := next.Graph.Position(node); stays {
				continue
			}
			for link := range before.Fabrics[0].On(node, graph.AsHost) {
				ports[link.B.Device] = append(ports[link.B.Device], link.B.Port)
			}
		}
	}
	return ports
}

// shutRetired keeps retired nodes out of their old tenants on a leaf that missed
// the changes that retired them. A port that has a cable again is left to that.
func (t *tenants) shutRetired(s *view.Switch, leaf graph.Device) {
	if len(t.retired[leaf]) == 0 {
		return
	}
	taken := t.plan.TakenPorts(leaf)
	for _, port := range slices.Backward(t.retired[leaf]) {
		if taken[port.Number] || port.Number >= s.Model.PortCount() {
			continue
		}
		taken[port.Number] = true
		if port.Lanes > 1 {
			addBreakout(s, port) // Its lanes are then spare.
		} else {
			s.ShutCages = append(s.ShutCages, s.Model.PortNameIn(s.Style, port))
		}
	}
	s.Shut = slices.Clone(s.ShutCages)
}
