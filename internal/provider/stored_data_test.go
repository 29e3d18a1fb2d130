package provider

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/designtest"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/sitetest"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/tftest"
)

// People cable and configure to a handle, so the files in this folder are never
// rewritten: a release that disagrees with one is wrong. A test records a file
// only when it is missing.
const storedFolder = "testdata/stored"

// storedFabric is a pair of handles, and digests of all that follows from them.
type storedFabric struct {
	Design  string `json:"design"`
	Routing string `json:"routing,omitempty"`

	Links     int    `json:"links"`
	LastCable string `json:"last_cable"`
	Cables    string `json:"cables_sha256"`
	Switches  string `json:"switches_sha256,omitempty"`
}

// storedShape says how a fixture was made: its blocks, and its two handles.
type storedShape struct{ blocks, design, routing string }

func unrouted(c cluster) storedShape {
	return storedShape{c.declare("x"), c.address("x") + ".design", `""`}
}

func changed(c chain) storedShape {
	blocks, last := c.declare("x")
	return storedShape{blocks, last + ".design", `""`}
}

func (s storedShape) routed(arguments string) storedShape {
	return storedShape{s.blocks + declare("resource", "bgp", "x", "design = "+s.design+"; "+arguments), s.design, "fabric_bgp.x.routing"}
}

// changedBy adds a fabric_as_built or a fabric_expansion.
func (s storedShape) changedBy(block, label, arguments string) storedShape {
	return storedShape{s.blocks + declare("data", block, label, "base = "+s.design+"; "+arguments), "data.fabric_" + block + "." + label + ".design", s.routing}
}

// stagedFrom is a stage of the rollout from a design, which other blocks make, to this one.
func (s storedShape) stagedFrom(blocks, previous, arguments, attribute string) storedShape {
	rollout := declare("data", "rollout", "x", "design = "+s.design+"; previous_design = "+previous+"; "+arguments)
	return storedShape{s.blocks + blocks + rollout, "data.fabric_rollout.x." + attribute, s.routing}
}

func (s storedShape) onSite(attribute string) storedShape {
	site := declare("data", "site", "x", "compute = "+s.design+"; storage = { servers = 4 }; in_band = {}; out_of_band = {}")
	return storedShape{s.blocks + site, "data.fabric_site.x." + attribute, s.routing}
}

func storedShapes() map[string]storedShape {
	superPOD := unrouted(twoTiers(`switch_model = "QM9700"; node_model = "DGX H100"; nodes = 63; ufm = true`))
	ownPorts := unrouted(twoTiers(`switch_model = "S"; node_model = "G"; nodes = 5`))
	ownPorts.blocks += `provider "fabric" {
  catalog = jsonencode({
    switches = [{ name = "S", ports = 8, port_gbps = 800, port_names = "{gbps}GE1/0/{port}[:{lane0}]", adaptive_routing = true }]
    servers  = [{ name = "G", gpus = 2, nic_gbps = 400, nic_names = ["mlx5_0", "mlx5_2"], nic_interfaces = ["rail0", "rail1"] }]
  })
}
`
	ownLanes := unrouted(twoTiers(`switch_model = "L"; node_model = "N"; nodes = 5; ufm = true`))
	ownLanes.blocks += `provider "fabric" {
  catalog = jsonencode({
    switches = [{ name = "L", transport = "infiniband", ports = 8, port_gbps = 400, lane_gbps = 100, min_lane_gbps = 50, max_link_gbps = 200, connector = "2xMPO-12", ufm_port = "u1" }]
    servers  = [{ name = "N", gpus = 4, nic_gbps = 200, nic_lanes = 4, lane_gbps = 50, ethernet_lane_gbps = 50, ethernet_link_gbps = 100, connector = "MPO-16" }]
  })
}
`
	patterned := unrouted(twoTiers(`switch_ports = 32; nodes = 20; names = { node = "fra1-gpu{n:03}", leaf = "fra1-su{su}-rail{rail}" }`))
	patternedSite := func(attribute string) storedShape {
		site := declare("data", "site", "x", "compute = "+patterned.design+`; names = { rack = "A{n:02}", spine = "{rack}-u{unit}", storage_leaf = "{rack}-sl{n}" }`)
		return storedShape{patterned.blocks + site, "data.fabric_site.x." + attribute, `""`}
	}
	threeTierInfiniBand := designtest.Sized(sizing.Request{Spec: sizing.Spec{Kind: sizing.ThreeTier, Nodes: 14}, SwitchPorts: 8, GPUsPerNode: 2, Transport: catalog.InfiniBand})
	exceptions := asBuilt(`retired_nodes = ["node00003"]; rename = { leaf0001 = "a1" }; switch_models = { spine0002 = "SN5600" }
uncabled = ["leaf0002:swp9"]; port_moves = { "leaf0005:swp1" = "leaf0005:swp8", "leaf0003:swp2" = "leaf0004:swp2", "leaf0004:swp2" = "leaf0003:swp2" }`)
	eightNodes, sixteenNodes := twoTiers("switch_ports = 8; gpus_per_node = 2; nodes = 8"), twoTiers("switch_ports = 8; gpus_per_node = 2; nodes = 16")
	// A discovery that numbers its ports and devices otherwise, and has a node that the design lacks.
	found := discoveredFrom(strings.NewReplacer("swp1,", "swp9,", "node00001", "zeta").Replace(sitetest.Sheet(sitetest.Cables(
		designtest.Sized(sizing.Request{Spec: sizing.Spec{Nodes: 8}, SwitchPorts: 8, GPUsPerNode: 2}).Wiring))), "switch_ports = 16")
	return map[string]storedShape{
		"stage_growth": unrouted(sixteenNodes).stagedFrom(eightNodes.declare("was"), eightNodes.address("was")+".design", "stage = 2", "stage_design").routed(""),
		"stage_shrink_site": unrouted(eightNodes).onSite("design").stagedFrom(
			sixteenNodes.declare("was")+declare("data", "site", "was", "compute = "+sixteenNodes.address("was")+".design; storage = { servers = 4 }"),
			"data.fabric_site.was.design", "stage = 2", "stage_networks.compute").routed(""),
		"stage_by_name":       unrouted(sixteenNodes).stagedFrom(found.declare("was"), found.address("was")+".design", "stage = 1", "stage_design"),
		"exceptions_expanded": changed(twoTiers("switch_ports = 16; gpus_per_node = 4; nodes = 12").then(exceptions, expanded("nodes = 5"), expanded("nodes = 9; leaf_ports = 16; gpus_per_node = 2"))),
		"expanded_pods":       changed(threeTiers("switch_ports = 16; gpus_per_node = 4; nodes = 12").then(expanded("nodes = 10"), expanded("nodes = 40; leaf_ports = 32"))),
		"expanded_rails":      changed(threeTiers(`switch_ports = 24; gpus_per_node = 2; nodes = 20; layout = "multi_rail"; planes = 2`).then(expanded("nodes = 60"))),
		"expanded_ddc":        changed(chassis("gpus = 40; ncp_host_ports = 18; ncp_fabric_ports = 20; ncf_ports = 32").then(expanded("nodes = 9"))),
		"expanded_discovery":  changed(discoveredFrom(sitetest.NetDiscover(sitetest.Irregular("")), "").then(expanded("nodes = 12"))),
		"superpod":            superPOD,
		"site":                superPOD.onSite("design"),
		"site_in_band":        superPOD.onSite("networks.in_band.design").routed(""),
		"forty_ports":         unrouted(twoTiers("switch_ports = 40; port_gbps = 200; nodes = 40")).routed("leaf_asn_base = 65000; spine_asn = 65000"),
		"planes": unrouted(twoTiers(`switch_model = "SN5600"; node_model = "DGX B300"; nodes = 9; nodes_per_su = 8; planes = 2; fabric_link_gbps = 400; design_for_nodes = 64`)).
			routed(`link_pool = "172.16.0.0/16"; loopback_pool = "172.17.0.0/16"; host_pool = "172.18.0.0/16"`),
		"named": unrouted(twoTiers(`switch_model = "S9827-128DH"; nic_gbps = 200; nodes = 3; nodes_per_su = 2; rails_per_leaf = 4; min_spines = 2; name = "hall2"; node_names = ["ash", "elm", "oak"]`)).
			routed(`shared_leaf_asn = true; tenants = { red = { nodes = ["ash", "oak"] } }`),
		"eos_ports":             unrouted(twoTiers(`switch_model = "7060X6-64PE"; node_model = "XE9680"; nodes = 3; fabric_link_gbps = 400`)),
		"junos_ports":           unrouted(twoTiers(`switch_model = "QFX5240-64OD"; node_model = "MI300X"; nodes = 3`)),
		"nxos_ports":            unrouted(twoTiers(`switch_model = "N9364E-SG2-O"; node_model = "MI355X"; nodes = 3`)),
		"patterns":              patterned.routed(""),
		"expansion_patterns":    {patterned.blocks + declare("data", "expansion", "x", "base = "+patterned.design+`; nodes = 20; names = { node = "b200-{n}" }`), "data.fabric_expansion.x.design", `""`},
		"site_patterns":         patternedSite("design"),
		"site_patterns_compute": patternedSite("networks.compute.design").routed(""),
		"own_lanes":             ownLanes,
		"slow_lanes":            unrouted(twoTiers(`switch_model = "QM9700"; node_model = "DGX A100"; nodes = 6; nodes_per_su = 3; ufm = true`)),
		"slow_lanes_added":      unrouted(twoTiers(`switch_model = "SN5600"; nic_gbps = 200; nodes = 3`)).changedBy("expansion", "x", `nodes = 2; node_model = "DGX A100"`),
		"ufm_port":              unrouted(twoTiers(`switch_model = "Q3400"; node_model = "DGX B300"; nodes = 4; nodes_per_su = 4; ufm = true`)).changedBy("expansion", "x", "nodes = 2"),
		"own_sus":               unrouted(twoTiers(`switch_ports = 32; nic_gbps = 200; planes = 2; nodes = 1; nodes_per_su = 7`)).changedBy("expansion", "x", `nodes = 4; node_model = "DGX A100"`),
		"new_sus":               unrouted(twoTiers(`switch_ports = 16; gpus_per_node = 2; nodes = 10; design_for_nodes = 32`)).onSite("design").changedBy("expansion", "x", "nodes = 9; new_sus = true"),
		"own_ports":             ownPorts,
		"unnumbered":            unrouted(twoTiers("switch_ports = 8; gpus_per_node = 2; nodes = 6")).routed("unnumbered = true"),
		"ipv6": unrouted(threeTiers("switch_ports = 8; gpus_per_node = 2; nodes = 14")).
			routed(`link_pool = "fd00:1::/64"; loopback_pool = "fd00:2::/64"; host_pool = "fd00:3::/64"`),
		"pinned": unrouted(twoTiers("switch_ports = 8; gpus_per_node = 2; nodes = 6")).
			routed(`leaf_asn_base = 65000; pinned_asns = { leaf0001 = 65002, spine0001 = 4201000001 }; pinned_router_ids = { leaf0001 = "10.192.0.1", leaf0002 = "10.0.0.2" }
pinned_link_ips = { "spine0001:swp1" = "10.0.0.9/30", "node00001:nic0" = "10.128.0.11" }`),
		"as_built_routed": unrouted(twoTiers("switch_ports = 10; gpus_per_node = 1; nodes = 8; nodes_per_su = 4; leaf_oversubscription = 2")).
			changedBy("as_built", "x", `retired_nodes = ["node00002"]; port_moves = { "leaf0001:swp1" = "leaf0002:swp10", "leaf0001:swp6" = "leaf0001:swp10" }`).routed(""),
		"expansion_routed": unrouted(threeTiers("switch_ports = 16; gpus_per_node = 2; nodes = 16")).
			changedBy("expansion", "x", "nodes = 16; leaf_ports = 32").changedBy("expansion", "y", "nodes = 20").routed(""),
		"third_tier": unrouted(twoTiers("switch_ports = 8; gpus_per_node = 2; nodes = 16")).
			changedBy("expansion", "x", "nodes = 6; add_cores = true").changedBy("expansion", "y", "nodes = 12").routed(""),
		"third_tier_discovered": unrouted(discoveredFrom(sitetest.Sheet(sitetest.Irregular("swp")), "switch_ports = 16")).changedBy("expansion", "x", "nodes = 80; add_cores = true").routed(""),
		"discovered_routed": unrouted(discoveredFrom(sitetest.Sheet(sitetest.Irregular("swp")), "switch_ports = 16")).changedBy("expansion", "x", "nodes = 8").
			routed(`pinned_asns = { su1-rail0 = 4201000011 }; pinned_link_ips = { "spine-a:swp8" = "192.0.2.0" }`),
		"renumbered": unrouted(discoveredFrom(sitetest.Sheet(sitetest.Irregular("swp")), "switch_ports = 16")).routed("renumber = true"),
		"hosts_by_port": unrouted(discoveredFrom(sitetest.Sheet(slices.DeleteFunc(sitetest.Irregular("swp"), func(c sitetest.Cable) bool { return c.B.Port == "swp2" && !c.A.Switch })),
			"switch_ports = 16")).changedBy("expansion", "x", "nodes = 8").routed("renumber = true"),
		"multi_pod":           unrouted(threeTiers("switch_ports = 16; gpus_per_node = 4; nodes = 39")).routed("core_asn_per_group = true"),
		"multi_rail":          unrouted(threeTiers(`switch_ports = 24; gpus_per_node = 2; nodes = 60; layout = "multi_rail"`)).routed(""),
		"one_tier":            unrouted(oneTier("switch_ports = 32; nodes = 7")).routed(""),
		"one_tier_six_rails":  unrouted(oneTier("switch_ports = 20; gpus_per_node = 6; nodes = 9")).routed(""),
		"rail_only":           unrouted(twoTiers("switch_ports = 16; gpus_per_node = 4; nodes = 20; rail_only = true")).routed(""),
		"leaf_ratio":          unrouted(twoTiers("switch_ports = 32; gpus_per_node = 4; nodes = 30; leaf_oversubscription = 3")).routed(""),
		"discovered_dump":     unrouted(discoveredFrom(sitetest.NetDiscover(sitetest.Irregular("")), `node_model = "DGX H100"`)),
		"discovered_director": unrouted(discoveredFrom(sitetest.InOneDirector(sitetest.NetDiscoverOf(sitetest.Cables(threeTierInfiniBand.Wiring), 8)), "")),
		"discovered_list":     unrouted(discoveredFrom(strings.ReplaceAll(sitetest.Sheet(sitetest.Irregular("swp")), "router,swp1", "router,ge-0/0/1"), "switch_ports = 16")).routed(""),
		"ddc_split":           unrouted(chassis("gpus = 128; ncp_host_ports = 18; ncp_fabric_ports = 20; ncf_ports = 32; port_gbps = 800; fabric_link_gbps = 400")),
		"racks_site":          unrouted(twoTiers(`switch_model = "QM9700"; rack_model = "GB200 NVL72"; racks = 2; ufm = true`)).onSite("design"),
		"racks_ufm_slots":     unrouted(twoTiers(`switch_ports = 72; transport = "infiniband"; rack_model = "GB200 NVL72"; racks = 2; ufm = true`)),
		"thin_core":           unrouted(threeTiers("switch_ports = 20; gpus_per_node = 2; nodes = 70; spine_downlinks = 12; core_oversubscription = 2")).routed(""),
		"ddc":                 unrouted(chassis("gpus = 512; ncp_host_ports = 18; ncp_fabric_ports = 20; ncf_ports = 32; port_gbps = 800; nic_gbps = 400")),
	}
}

// readStored returns a fixture, after recording it if it is new.
func readStored(t *testing.T, name string, record func() string) string {
	t.Helper()
	path := filepath.Join(storedFolder, name)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text = []byte(record())
		err = errors.Join(os.MkdirAll(storedFolder, 0o750), os.WriteFile(path, text, 0o600))
		t.Errorf("%s was missing, and is now recorded: commit it", path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAccStoredHandlesKeepTheirWiringAndAddresses(t *testing.T) {
	stored := map[string]storedFabric{}
	for name, shape := range storedShapes() {
		var fabric storedFabric
		if err := json.Unmarshal([]byte(readStored(t, name+".json", func() string { return shape.record(t) })), &fabric); err != nil {
			t.Fatal(err)
		}
		stored[name] = fabric
	}
	if diff := cmp.Diff(stored, expandHandles(t, stored)); diff != "" {
		t.Errorf("stored handles mean something else now (-stored +now):\n%s", diff)
	}
}

func (s storedShape) record(t *testing.T) string {
	t.Helper()
	w := workspaceWith(t, s.blocks, fmt.Sprintf(`output "x" { value = { design = %s, routing = %s } }`, s.design, s.routing))
	w.Apply().OK()
	text, err := json.MarshalIndent(expandHandles(t, map[string]storedFabric{"x": tftest.Output[storedFabric](w, "x")})["x"], "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return string(text) + "\n"
}

// expandHandles asks the provider for every cable, and for every switch's routing.
func expandHandles(t *testing.T, fabrics map[string]storedFabric) map[string]storedFabric {
	t.Helper()
	handles, err := json.Marshal(fabrics)
	if err != nil {
		t.Fatal(err)
	}
	w := workspaceWith(t, `
locals { fabrics = jsondecode(file("handles.json")) }
data "fabric_cabling" "x" {
  for_each = local.fabrics
  design   = each.value.design
}
resource "fabric_topology" "x" {
  for_each = local.fabrics
  design   = each.value.design
}
output "expanded" {
  value = { for name, fabric in local.fabrics : name => {
    csv = data.fabric_cabling.x[name].csv
    switches = {
      for switch, _ in fabric_topology.x[name].switches : switch => provider::fabric::bgp_switch(fabric.routing, switch)
      if can(fabric.routing)
    }
  } }
}`).File("handles.json", string(handles))
	w.Apply().OK()

	expanded := map[string]storedFabric{}
	for name, fabric := range tftest.Output[map[string]routedFabric](w, "expanded") {
		var cables, switches []string
		for _, row := range cableRows(t, fabric.CSV) {
			var cells []string
			for column := range strings.SplitSeq("id,network,kind,a_device,a_port,b_device,b_port,gbps,plane,pod,rail", ",") {
				cells = append(cells, row[column])
			}
			cables = append(cables, strings.Join(cells, ","))
		}
		slices.Sort(cables)
		for _, switchName := range slices.Sorted(maps.Keys(fabric.Switches)) {
			switches = append(switches, fmt.Sprint(switchName, fabric.Switches[switchName]))
		}
		expanded[name] = storedFabric{
			Design: fabrics[name].Design, Routing: fabrics[name].Routing,
			Links: len(cables), LastCable: cables[len(cables)-1], Cables: digestOfLines(cables), Switches: digestOfLines(switches),
		}
	}
	return expanded
}

func digestOfLines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "\n"))))
}

func TestAccStoredStateNeedsNoChangeAndStillGrows(t *testing.T) {
	c := twoTiers("switch_ports = 16; gpus_per_node = 4; nodes = var.nodes")
	config := `variable "nodes" { default = 16 }` + "\n" + c.declare("x") + c.feed("resource", "topology", "x") + c.feed("resource", "bgp", "x") +
		declare("resource", "bgp_switch", "x", `routing = fabric_bgp.x.routing; name = "leaf0002"`)
	state := readStored(t, "state.json", func() string {
		w := workspaceWith(t, config)
		w.Apply("-var=nodes=8").OK()
		w.Apply().OK()
		return portableState(w)
	})

	w := workspaceWith(t, config).File("terraform.tfstate", state)
	w.Plan().OK().Contains("No changes").Quiet()
	w.Apply().OK().Contains("0 added, 0 changed")
	if summary := fmt.Sprint(fabricResources(t, w)["fabric_topology.x"]["summary"]); !strings.Contains(summary, "grows from 8 to 16 nodes") {
		t.Errorf("the stored order reads %q", summary)
	}
	before := fabricResources(t, w)["fabric_bgp.x"]
	w.Apply("-var=nodes=32").OK().Warns("32 of the 128 installed cables").Lacks("renumbers")
	was, wasErr := numbersOf(before)
	now, nowErr := numbersOf(fabricResources(t, w)["fabric_bgp.x"])
	if err := errors.Join(wasErr, nowErr); err != nil || len(was) == 0 {
		t.Fatalf("%d numbers in the stored state: %v", len(was), err)
	}
	maps.DeleteFunc(now, func(key, _ string) bool { return was[key] == "" })
	if diff := cmp.Diff(was, now); diff != "" {
		t.Errorf("growth changed stored numbers:\n%s", diff)
	}
}
