package nos

import (
	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/view"
)

const (
	// maxRules is the most tenant rules in one leaf's config.
	maxRules = 10_000
	// testedEntries is the IPv4 rules that NVIDIA has tested on Spectrum-2 and
	// later. Hardware holds a filter once for each port that uses it.
	testedEntries = 12_500
)

// A group is the hosts that are treated alike: a tenant, by its name, or one
// of these, which no tenant can be named.
const (
	noTenant = ""
	shared   = "(shared)"
)

// tenants keeps groups apart. A tenant's nodes reach each other, every node
// reaches the shared servers, and nothing else meets.
type tenants struct {
	plan *bgp.Plan
	// filterAll is set if the ports of every tenant have a filter.
	filterAll bool
	// rebindAll is set if every node's port must leave its VRF instead, and join it again.
	rebindAll bool
	// permits holds the rules that lead to each group's hosts.
	permits map[string][]view.Rule
	// retired is from retiredPorts.
	retired map[graph.Device][]catalog.Port
}

func (t *tenants) groupOf(host graph.Device) string {
	if host.Role != graph.Node {
		return shared
	}
	return t.plan.TenantOf(host)
}

// filtered reports whether a group's ports have a filter. Under VXLAN, nodes
// with no tenant still need one, since a leaf's share a VRF.
func (t *tenants) filtered(group string) bool {
	return group == noTenant || group != shared && t.filterAll
}

func (r *Renderer) setTenants() error {
	options := &r.plan.Options
	if len(options.Tenants) == 0 {
		return nil
	}
	enforces := func(s *view.System) bool { return options.Isolation == bgp.ACL && s.ACL || s.VXLAN }
	if !enforces(r.system) {
		wayOut := "remove tenants from fabric_bgp"
		if r.system.ACL {
			wayOut = `set tenant_isolation = "acl" in fabric_bgp`
		}
		return finding.Errorf("os", "the routing has tenants with tenant_isolation %q, which the %s configs cannot enforce. Use %s, or %s.",
			options.Isolation, r.system.Name, systemsThat(enforces), wayOut)
	}
	if r.plan.IPv6() && r.plan.VXLAN() {
		return finding.Errorf("routing", `the configs have no VXLAN tunnels between IPv6 addresses. Set tenant_isolation = "acl" in fabric_bgp, or use IPv4 pools.`)
	}
	r.tenants = &tenants{plan: r.plan, filterAll: !r.plan.VXLAN() || r.system.KeepsVRF, retired: retiredPorts(r.plan)}
	r.tenants.gatherPermits()
	if r.plan.VXLAN() && r.system.KeepsVRF && !r.tenants.filtersFit() {
		r.tenants.filterAll, r.tenants.rebindAll = false, true
		r.Findings.Warnf("vrfs_without_filters", "Every push stops every node for a moment\nThe tenants are too scattered for filters, which would take over %d hardware entries on a leaf. "+
			"%s refuses to move a port between VRFs, so each node's port leaves its VRF and joins it again, in case its leaf missed a push. "+
			"If you know that a leaf runs previous_routing, delete the lines `undo ip binding vpn-instance` from its changes, and only the nodes that move will stop.",
			testedEntries, r.system.Title)
	}
	for _, d := range r.Switches {
		if err := r.checkLeaf(d); err != nil {
			return err
		}
	}
	return nil
}

// count gives a leaf's host ports by group, the rules of their filters, and the
// entries that those take in hardware.
func (t *tenants) count(leaf graph.Device) (ports map[string]int, rules, entries int) {
	ports = map[string]int{}
	for link := range t.plan.Fabric.On(leaf, graph.ToHosts) {
		ports[t.groupOf(link.A.Device)]++
	}
	for group, count := range ports {
		if t.filtered(group) {
			each := len(t.permits[shared]) + len(t.permits[group]) + 1
			rules, entries = rules+each, entries+each*count
		}
	}
	return ports, rules, entries
}

func (t *tenants) filtersFit() bool {
	for leaf := range t.plan.Fabric.Switches() {
		if _, rules, entries := t.count(leaf); rules > maxRules || entries > testedEntries {
			return false
		}
	}
	return true
}

// checkLeaf passes any switch that has no hosts.
func (r *Renderer) checkLeaf(leaf graph.Device) error {
	ports, rules, entries := r.tenants.count(leaf)
	name := r.plan.Design.Name(leaf)
	if mixed := len(ports) > 1 || ports[noTenant] > 1; mixed && !r.plan.RoutedHosts() && !r.Findings.Has("tenants_share_vlan") {
		r.Findings.Warnf("tenants_share_vlan", "The hosts of %s are not all in one tenant, but share a VLAN. The filters stop ordinary traffic, but a hostile node can still forge ARP there, "+
			"or send a neighbour frames addressed outside host_pool. Give tenants that distrust each other whole leaves.", name)
	}
	wayOut := "Give each tenant runs of consecutive nodes, best of all whole SUs"
	if r.plan.RoutedHosts() {
		wayOut += `, or set tenant_isolation = "vxlan"`
	}
	switch {
	case r.plan.Options.Isolation == bgp.VXLAN && ports[shared] > 0 && len(ports) > 1:
		return finding.Errorf("routing", `%s has both nodes and shared servers, which VXLAN cannot join on one leaf. Set tenant_isolation = "acl" in fabric_bgp.`, name)
	case rules > maxRules:
		return finding.Errorf("routing", "the tenants are so scattered that %s needs %d ACL rules, past the limit of %d. %s, in fabric_bgp.", name, rules, maxRules, wayOut)
	case entries > testedEntries && !r.system.RoutesOnly && !r.Findings.Has("many_acl_rules"):
		r.Findings.Warnf("many_acl_rules", "The tenant rules of %s take %d hardware entries over its ports. A switch may hold fewer (NVIDIA tests %d). "+
			"A port whose filter fails to load is not isolated. %s.",
			name, entries, testedEntries, wayOut)
	}
	return nil
}

// isolate adds filters and VRFs to a view, whose ports start with the hosts'.
func (t *tenants) isolate(s *view.Switch, routing *bgp.Switch) {
	groups, filters := make([]string, len(routing.Hosts)), map[string]*view.Filter{}
	for i := range groups {
		group := t.groupOf(routing.Hosts[i].Remote.Device)
		if t.filtered(group) && filters[group] == nil {
			filters[group] = t.filter(s, group)
			s.Filters = append(s.Filters, filters[group])
		}
		groups[i], s.Ports[i].Filter = group, filters[group]
		s.Ports[i].Rebinds = t.rebindAll && group != shared
	}
	if s.IPv6() {
		permitNeighbourDiscovery(s, filters[noTenant])
	}
	for _, f := range s.Filters {
		nameByContent(f)
	}
	s.Isolates = len(groups) > 0 || len(t.retired[routing.Device]) > 0
	if t.plan.VXLAN() {
		s.EVPN, s.VTEP = true, routing.Device.Role == graph.Leaf || len(groups) > 0
		for i, peer := range routing.Peers {
			s.Ports[len(groups)+i].PeerLoopback = t.plan.RouterID(peer.Remote.Device)
		}
		t.overlay(s, groups)
	}
}
