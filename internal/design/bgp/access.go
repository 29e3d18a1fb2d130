package bgp

import (
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/match"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// everyone stands for the tenant of every node in a plan that has no tenants.
const everyone = "(everyone)"

// circleOf names the nodes that a node reaches. It is empty for one that reaches none.
func (p *Plan) circleOf(node graph.Device) string {
	if len(p.Options.Tenants) == 0 {
		return everyone
	}
	return p.TenantOf(node)
}

// AccessChanges warns of the installed nodes that an edit of the tenants cuts off
// from others, or lets reach others. It names the nodes that change their tenant.
func AccessChanges(before, after *Plan) finding.List {
	if len(before.Options.Tenants) == 0 && len(after.Options.Tenants) == 0 {
		return nil
	}
	same := match.Of(before.Design, after.Design)
	type move struct{ from, to string }
	nodes, had, has := map[move][]graph.Device{}, map[string]int{}, map[string]int{}
	for node := range after.Design.Nodes() {
		if old, installed := same.Earlier(node); installed {
			m := move{before.circleOf(old), after.circleOf(node)}
			nodes[m] = append(nodes[m], node)
			had[m.from]++
			has[m.to]++
		}
	}
	var lose, gain []graph.Device
	for m, movers := range nodes {
		if m.from == m.to {
			continue
		}
		// Nodes that move together keep each other, unless either end is no tenant.
		kept := len(movers)
		if m.from == "" || m.to == "" {
			kept = 1
		}
		if m.from != "" && had[m.from] > kept {
			lose = append(lose, movers...)
		}
		if m.to != "" && has[m.to] > kept {
			gain = append(gain, movers...)
		}
	}
	names := func(list []graph.Device) string {
		slices.SortFunc(list, graph.Device.Compare)
		return after.Design.SomeRanges(list)
	}
	list := removedNodes(before, after, same)
	if len(lose) > 0 {
		why := "A node that leaves its tenant loses the nodes that do not go with it."
		if len(before.Options.Tenants) == 0 {
			why = "These are the first tenants: from now on a node reaches only its own tenant, and a node in no tenant reaches no other node."
		}
		list.Warnf("access_closed", "Access closes for %s\nThe change hits %s. %s Stop the jobs that need that access before you push.", prose.Count(len(lose), "node"), names(lose), why)
	}
	if len(gain) > 0 {
		why := "A node that joins a tenant will reach its nodes."
		if len(after.Options.Tenants) == 0 {
			why = "No tenant is left, so all isolation ends and every node will reach every other."
		}
		list.Warnf("access_opened", "Access opens for %s\nThe change hits %s. %s", prose.Count(len(gain), "node"), names(gain), why)
	}
	return list
}

// removedNodes warns of the nodes that a design loses without retiring them.
func removedNodes(before, after *Plan, same *match.Match) (list finding.List) {
	var removed []graph.Device
	for node := range before.Design.Nodes() {
		if _, stays := same.Later(node); !stays && !after.Design.IsRetired(node) {
			removed = append(removed, node)
		}
	}
	if len(removed) > 0 && len(after.Options.Tenants) > 0 {
		list.Warnf("nodes_removed", "This edit removes %s from a fabric with tenants\nIt hits %s. Their ports are shut, and this fabric_bgp keeps them so until a cable takes them. "+
			"Stop their jobs before you push.", prose.Count(len(removed), "node"), before.Design.SomeRanges(removed))
	}
	return list
}
