package explain

import (
	"fmt"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/site"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// judgeServerRoom says what it costs when servers outrun the room that comes
// with the nodes, or when more room is kept than they use.
func (s *Site) judgeServerRoom(list *finding.List) {
	compute, packed := s.Compute(), *s.Spec
	var settings, room []string
	outrun := false
	for _, kind := range []struct {
		argument, noun string
		growth         site.ServerGrowth
		servers        *site.Servers
	}{
		{"storage.initial_servers", "storage server", site.StorageGrowth(), &packed.Storage.Servers},
		{"in_band.initial_servers", "management server", site.ManagementGrowth(), &packed.InBand.Servers},
	} {
		servers, step := kind.servers, kind.growth.Step()
		if s.LacksServiceRacks() {
			if kind.servers != &packed.Storage.Servers || !s.Spec.Storage.Absent {
				room = append(room, prose.Count(max(servers.Count, servers.Initial), kind.noun))
			}
		} else if servers.Count > step && !slices.Contains(s.Spec.Stated, kind.argument) {
			list.Notef("initial_servers", "With more than %s, %s defaults to their number rounded up: %d. State that before you grow past it, and nothing installed will move. A site that was built with %d or fewer must state %d.",
				prose.Count(step, kind.noun), kind.argument, servers.Initial, step, kind.growth.Initial)
		}
		late := kind.growth.Last(servers) >= compute.SlotsFor(compute.Spec.LaterNodes())
		outrun = outrun || late
		if late || servers.Initial > max(servers.Count, kind.growth.Initial) {
			servers.Initial = servers.Count
			settings = append(settings, fmt.Sprintf("%s = %d", kind.argument, servers.Count))
		}
	}
	if room != nil {
		report := list.Warnf
		if s.Spec.Storage.Absent || slices.Contains(s.Spec.Stated, "storage.initial_servers") {
			report = list.Notef
		}
		report("no_service_racks", "This floor has room for only %s\nIt has no service racks, so the servers stand ahead of the spines, and one more would move installed devices. "+
			"Before you build, list service racks in floor_csv, or set storage.initial_servers and in_band.initial_servers to the most that you expect.", prose.And(room...))
	}
	if settings == nil {
		return
	}
	other, err := site.New(&packed, compute, s.Formula.Names)
	if err != nil {
		return
	}
	saving := s.Wiring.SwitchCount() - other.Wiring.SwitchCount()
	switch cost, setting := prose.Count(saving, "switch"), prose.And(settings...); {
	case saving <= 0:
	case outrun:
		list.Warnf("servers_outrun_nodes", "The servers outrun the room that comes with the nodes\nTheir leaves stand beyond positions that are kept for later SUs, which costs %s. If the site is not built yet, set %s, and keep that as it grows.", cost, setting)
	default:
		list.Notef("unused_server_room", "The room that initial_servers keeps for later servers costs %s today. If the site is not built yet and they will not come, set %s.", cost, setting)
	}
}

// judgeKeptRacks counts the racks that are bought only to reach later positions.
func (s *Site) judgeKeptRacks(list *finding.List) {
	if spec := &s.Compute().Spec; spec.LaterNodes() == spec.Nodes {
		return
	}
	lone := 0
	for _, rack := range s.Racks() {
		if d := rack.Devices[0].Device; len(rack.Devices) == 1 && d.Network == graph.OutOfBand && d.Role == graph.Leaf {
			lone++
		}
	}
	if lone > 0 {
		list.Notef("kept_racks", "The spines and cores that design_for_nodes buys today stand among places that are kept for later ones. Each out-of-band leaf is managed through the one before it, so the bill has %s with only such a leaf.",
			prose.Count(lone, "rack"))
	}
}

// judgeTiers says which networks have a third tier, and which will need one
// before the compute network is full.
func (s *Site) judgeTiers(list *finding.List) {
	compute := s.Compute()
	most := min(compute.MaxNodes(), site.MaxNodes)
	limits := s.TwoTierNodes(most)
	for _, id := range s.serviceNetworks() {
		switch n, limit := s.Figures(id), limits[id]; {
		case n.Shape.CoreLinks > 0:
			list.Notef("three_tiers", "The %s network has three tiers, since two join at most %d leaf positions. A spine with more ports (%s) would raise that.",
				id.Title(), n.TwoTierLeaves, id.String()+".spine_model")
		case limit < most:
			list.Notef("third_tier_ahead", "The %s network holds about %s in two tiers, and the compute network can grow to %d. Past that it takes a third tier, which moves leaf uplinks, and keeps names and addresses. "+
				"If you will grow so far, set design_for_nodes on the compute network now: it is then built with three tiers from the start, and no cable moves.",
				id.Title(), prose.Count(limit, "node"), compute.MaxNodes())
		}
	}
}
