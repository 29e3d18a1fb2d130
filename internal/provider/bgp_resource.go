package provider

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/change"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

func newBGP() resource.Resource {
	return &importedResource{installed: installedBGP, plannedResource: plannedResource{plan: planBGP, block: block{
		name: "bgp",
		description: "The EBGP plan of one Ethernet network: the AS number, router ID and peers of every switch. Growth renumbers nothing, and an edit that would warns with how many switches. " +
			"It touches no device. The defaults named here are the compute network's; each other network of a site has its own.",
		attributes: bgpAttributes,
	}}}
}

func bgpAttributes() attributes {
	return attributes{
		"design":             requiredText("The `design` of an Ethernet fabric, or of one Ethernet network of a site."),
		"leaf_asn_base":      optionalNumber("The first leaf gets this AS number plus 1, and so on. Default: 4201000000."),
		"spine_asn":          optionalNumber("AS number of the first POD's spines. Each further POD or plane takes the next. Default: 4202000001."),
		"core_asn":           optionalNumber("AS number of the cores. Default: 4203000001."),
		"core_asn_per_group": optionalFlag("Give each core group its own AS number, from `core_asn` on. The leaves then need as-path-relax. Default: false."),
		"shared_leaf_asn": schema.DynamicAttribute{Optional: true,
			MarkdownDescription: "`true` gives all leaves one AS number, `leaf_asn_base` + 1; a number gives them that one. They then need allow-as-loop. Default: false."},
		"link_pool":     optionalText("Prefix for the /31 or /127 of each switch-to-switch link. These are never advertised. The three pools are all IPv4 or all IPv6. Default: `10.0.0.0/9`."),
		"loopback_pool": optionalText("Prefix for loopbacks, which are the router IDs. With IPv6, router IDs come from the default. Default: `10.192.0.0/14`."),
		"host_pool":     optionalText("Prefix for each leaf's block of host addresses. Default: `10.128.0.0/10`."),
		"unnumbered":    optionalFlag("Give switch-to-switch links no addresses: sessions use IPv6 link-local ones. Hosts and loopbacks keep theirs. Default: false."),
		"pinned_asns": schema.MapAttribute{Optional: true, ElementType: types.NumberType,
			MarkdownDescription: "AS numbers that switches already have, by name. The other switches avoid them. See [pins](../guides/wiring-and-routing.md#pins)."},
		"pinned_router_ids": schema.MapAttribute{Optional: true, ElementType: types.StringType,
			MarkdownDescription: "Router IDs that switches already have, by name. With IPv4 pools they are the loopback addresses too."},
		"pinned_link_ips": schema.MapAttribute{Optional: true, ElementType: types.StringType,
			MarkdownDescription: "Addresses that ports already have, by `device:port`. One end of a /31, /30 or /127 is enough. Without a length, an address is on a /31 or /127. " +
				"A host link's must lie in `host_pool`."},
		"renumber": optionalFlag("Let configs replace the numbers of a discovered fabric that are not pinned. Without it, this resource warns of them, " +
			"and the blocks that write configs refuse. Default: false."),
		"phase": optionalText("A label, such as `2027 Q1`. As long as you keep it, `previous_routing` does not change. " +
			"A new label takes the last applied routing as installed. Without one, " +
			"each edit that changes a switch does."),
		"detail": optionalText("`full`, or `summary` for a short plan at any size, which leaves `asns`, `router_ids` and `peer_ranges` null. The function `bgp_switch` still gives them. Default: `full`."),
		"tenants": schema.MapAttribute{Optional: true, ElementType: tenantType(),
			MarkdownDescription: "Tenants by name, each `{ nodes = [...] }` with the names of its nodes, for `fabric_configs` to keep apart. With tenants, a node in none reaches no other."},
		"tenant_isolation": optionalText("How tenants are kept apart: `acl` or `vxlan`. Default: `acl`."),

		"asns":       computedMap(types.Int64Type, "AS number, by switch name. Like the other maps, it leaves out discovered routers and the like."),
		"router_ids": computedMap(types.StringType, "Router ID, by switch name. With IPv4 pools, it is the loopback address too."),
		"peer_ranges": computedMap(types.StringType, "Peer switches in range notation, such as `spine[0001-0064]`, by switch name. "+
			"A list of over eight terms is [cut in the middle](../guides/names.md#lists-of-names)."),
		"session_count": computedWhole("EBGP sessions: one for each link between two tiers."),
		"as_path_relax": computedFlag("Whether the leaves need as-path-relax."),
		"allow_as_loop": computedFlag("Whether the leaves need allow-as-loop."),
		"findings":      computedFindings(),
		"routing":       computedText("The handle that other blocks take. It gives the same numbers in every later release."),
		"previous_routing": computedText("The routing that is installed, for the `changes` of `fabric_configs`. It is null on creation. Under the first `phase` label it stays null until an edit changes which nodes reach each other. " +
			"In `summary` detail it has a leading space, so that a plan prints it on one line."),
	}
}

func planBGP(args *arguments, prior tftypes.Value) (result outputs, keep bool) {
	if !args.known() {
		return nil, false
	}
	d, request, past, summary := args.design("design"), bgpRequest(args), args.history(prior, "routing"), args.summary()
	if !args.ok() {
		return nil, false
	}
	plan, err := bgp.New(d, request)
	if !args.check(err) {
		return nil, false
	}
	// open takes an empty handle for today's routing.
	open := func(handle string) *bgp.Plan {
		if handle == "" || handle == plan.Handle() {
			return plan
		}
		stored, err := bgp.Open("the routing in state", handle)
		if err != nil {
			args.refuse("design", "its routing cannot be compared with %v", err)
			return plan
		}
		return stored
	}
	applied := open(past.Applied)
	if applied != plan {
		plan.KeepVacated(applied)
	}
	routing := plan.Handle()
	if routing == past.Applied && !past.NewPhase {
		reportWarnings(args.diags, plan.Findings)
		if summary != attributesOf(prior)["asns"].IsNull() {
			result = bgpMaps(plan, summary)
		}
		return result, true
	}
	baseline, findings := past.Baseline(), slices.Clone(plan.Findings)
	// The first phase has no baseline, yet its switches may be configured by now.
	before := applied
	if baseline != "" && baseline != past.Applied {
		before = open(baseline)
	}
	if !args.ok() {
		return nil, false
	}
	var renumbering bgp.Renumbering
	if before != plan {
		renumbering = bgp.Renumbered(before, plan)
		findings = append(findings, renumbering.Findings()...)
	}
	// Access may have been granted and pushed since the baseline, so it is compared with the last apply.
	if past.Applied != "" && past.Applied != routing {
		access := bgp.AccessChanges(applied, plan)
		findings = slices.Concat(findings, access, bgp.UnseenIsolation(before, applied, plan))
		// An edit that no switch sees, such as an empty rack, leaves the last changes to be pushed.
		if !past.Phased && renumbering.Switches == 0 && change.SameRouting(applied, plan) {
			baseline = past.Previous
		}
		// Without a baseline there would be no changes, and a revoked node would keep its access.
		if baseline == "" && len(access) > 0 {
			baseline = past.Applied
		}
	}
	result = bgpOutputs(plan, summary)
	result["routing"], result["previous_routing"] = types.StringValue(routing), previousValue(past, baseline, summary)
	result["findings"] = reportFindings(args.diags, findings)
	return result, false
}

func bgpMaps(plan *bgp.Plan, summary bool) outputs {
	w, switches := plan.Design.Wiring, plan.Switches()
	return outputs{
		"asns":        bySwitch(w, switches, summary, types.Int64Type, func(s graph.Device) attr.Value { return asnValue(plan.ASN(s)) }),
		"router_ids":  bySwitch(w, switches, summary, types.StringType, func(s graph.Device) attr.Value { return types.StringValue(plan.RouterID(s).String()) }),
		"peer_ranges": bySwitch(w, switches, summary, types.StringType, func(s graph.Device) attr.Value { return types.StringValue(plan.PeerRanges(s)) }),
	}
}

func bgpOutputs(plan *bgp.Plan, summary bool) outputs {
	result := bgpMaps(plan, summary)
	result["session_count"] = wholeValue(plan.SessionCount())
	result["as_path_relax"], result["allow_as_loop"] = types.BoolValue(plan.ASPathRelax()), types.BoolValue(plan.AllowASLoop())
	return result
}

// installedBGP has no change pending: the routing is its own baseline.
func installedBGP(handle string) (outputs, error) {
	plan, err := bgp.Open("id", handle)
	if err != nil {
		return nil, err
	}
	result, routing := bgpOutputs(plan, false), types.StringValue(plan.Handle())
	maps.Copy(result, bgpArguments(plan))
	result["routing"], result["previous_routing"], result["findings"] = routing, routing, findingsValue(plan.Findings)
	return result, nil
}
