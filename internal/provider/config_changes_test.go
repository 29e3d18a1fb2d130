package provider

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/sitetest"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/tftest"
)

func TestAccPreviousOptionsGiveChangesAndRollbacks(t *testing.T) {
	t.Parallel()
	config := func(previous string) string {
		return configsOf("x", twoTiers("nodes = 2; gpus_per_node = 1; switch_ports = 4"), "", `os = "eos"; lossless = { roce_dscp = 40 }; previous_options = `+previous) +
			`output "x" { value = { for name in ["changes", "rollbacks", "drain", "undrain"] : name => lookup(data.fabric_configs.x[name], "leaf0001", "") } }`
	}
	w := workspaceWith(t, config("{ mtu = 4200, lossless = {} }"))
	w.Apply().OK().Warns("ports_reset", "node[00001-00002]")
	got := tftest.Output[map[string]string](w, "x")
	for name, lines := range map[string][]string{
		"changes": {"no qos map dscp 26", "qos map dscp 40 to", "mtu 9000"}, "rollbacks": {"no qos map dscp 40", "mtu 4200"}, "drain": {"  quiesce"}, "undrain": {"no quiesce"},
	} {
		for _, line := range lines {
			if !strings.Contains(got[name], line) {
				t.Errorf("%s lacks %q:\n%s", name, line, got[name])
			}
		}
	}
	w.Config(config("{ mtu = null }")).Plan().OK().Lacks("ports_reset", "dscp_changed")
	w.Config(config("{ mtus = 4200 }")).Plan().Fails("previous_options", "Did you mean mtu")
	w.Config(config("{ mtu = 9999 }")).Plan().Fails("previous_options", "previous_options.mtu", "9216")
	w.Config(config("{ lossless = { roce_priority = 7 } }")).Plan().Fails("previous_options", "previous_options.lossless.roce_priority")
}

func TestAccTheHandoverRemembersItsOptions(t *testing.T) {
	t.Parallel()
	config := func(nodes, phase, options string) string {
		c := twoTiers("gpus_per_node = 1; switch_ports = 8; nodes = " + nodes)
		return c.declare("x") + c.feed("resource", "bgp", "x", `phase = "`+phase+`"`) + c.feed("resource", "handover", "x",
			`directory = abspath("out"); exports = []; routing = fabric_bgp.x.routing; previous_routing = fabric_bgp.x.previous_routing; os = "eos"; `+options)
	}
	w := workspaceWith(t, config("2", "a", ""))
	w.Apply().OK()
	for _, step := range []struct {
		name, config string
		// rollback is a line of it, or empty if the MTU stays.
		rollback string
	}{
		{"a new MTU", config("2", "a", "mtu = 4200"), "mtu 9000"},
		{"another edit leaves it pending", config("2", "a", "mtu = 4200; host_configs = true"), "mtu 9000"},
		{"a new phase takes it as pushed", config("3", "b", "mtu = 4200"), ""},
		{"growth in that phase", config("4", "b", "mtu = 4000"), "mtu 4200"},
		{"the user knows better", config("4", "b", "mtu = 4000; previous_options = { mtu = 1500 }"), "mtu 1500"},
	} {
		w.Config(step.config).Apply().OK()
		read := func(folder string) string {
			text, _ := os.ReadFile(filepath.Join(w.Dir, "out", folder, "compute", "leaf0001.cfg"))
			return string(text)
		}
		rollback := read("rollbacks")
		if read("changes") == "" || !strings.Contains(read("drain"), "quiesce") || !strings.Contains(rollback, step.rollback) || strings.Contains(rollback, "mtu") != (step.rollback != "") {
			t.Errorf("%s: the rollback is\n%s", step.name, rollback)
		}
	}
	w.Plan().OK().Contains("No changes")
}

func TestAccNoBlockRenumbersADiscoveredFabricUnasked(t *testing.T) {
	t.Parallel()
	found := discoveredFrom(sitetest.Sheet(sitetest.Irregular("swp")), "switch_ports = 16")
	handover := func(name, arguments string) string {
		return declare("resource", "handover", name, "design = "+found.address("x")+`.design; directory = abspath("`+name+`"); routing = local.routing; `+arguments)
	}
	config := func(renumber string) string {
		return found.declare("x") + found.feed("resource", "bgp", "x", "renumber = "+renumber) + "locals { routing = fabric_bgp.x.routing }\n" +
			declare("data", "configs", "x", `routing = local.routing; os = "frr"`) + declare("data", "host_configs", "x", "routing = local.routing") +
			handover("switches", `os = "frr"`) + handover("hosts", "host_configs = true")
	}
	w := workspaceWith(t, config("null"))
	refused := w.Plan().Warns("Configs would renumber this fabric")
	for _, address := range []string{"data.fabric_configs.x", "data.fabric_host_configs.x", "fabric_handover.switches", "fabric_handover.hosts"} {
		refused.FailsAt(address, "routing", "14 AS numbers", "renumber = true")
	}
	w.Config(config("true")).Plan().OK().Warns("hosts_without_files")
}

func TestAccTenantsThatComeAndGoInOnePhaseAskForANewOne(t *testing.T) {
	t.Parallel()
	config := func(phase, tenants string) string {
		c := twoTiers("nodes = 2; gpus_per_node = 1; switch_ports = 4")
		return c.declare("x") + c.feed("resource", "bgp", "x", `phase = "`+phase+`"; tenants = `+tenants)
	}
	w := workspaceWith(t, config("a", "null"))
	w.Apply().OK()
	w.Config(config("b", `{ red = { nodes = ["node00001"] } }`)).Apply().OK().Warns("access_closed")
	w.Config(config("b", "null")).Plan().OK().Warns("phase_is_stale")
	w.Config(config("c", "null")).Plan().OK().Warns("access_opened").Lacks("phase_is_stale")
}

func TestAccARevocationUnderTheFirstLabelHasChanges(t *testing.T) {
	t.Parallel()
	config := func(nodes, members string) string {
		c := twoTiers("gpus_per_node = 1; switch_ports = 8; nodes = " + nodes)
		return c.declare("x") + c.feed("resource", "bgp", "x", `phase = "first"; tenants = { red = { nodes = [`+members+`] } }`) +
			declare("data", "configs", "x", `routing = fabric_bgp.x.routing; previous_routing = fabric_bgp.x.previous_routing; os = "eos"`) +
			`output "changed" { value = "leaves: ${join(" ", keys(data.fabric_configs.x.changes))}." }`
	}
	w := workspaceWith(t, config("2", `"node00001", "node00002"`))
	w.Apply().OK().Contains("leaves: .")
	w.Config(config("3", `"node00001", "node00002"`)).Apply().OK().Contains("leaves: .")
	w.Config(config("3", `"node00001"`)).Apply().OK().Warns("access_closed").Contains("leaves: leaf0001.")
	w.Plan().OK().Contains("No changes")
}

func TestAccAnEditThatNoSwitchSeesKeepsTheChanges(t *testing.T) {
	t.Parallel()
	config := func(nodes, slack string) string {
		c := twoTiers("gpus_per_node = 1; switch_ports = 8; nodes = " + nodes)
		return c.declare("x") + declare("data", "site", "x", "compute = "+c.address("x")+".design; racks = { slack_m = "+slack+" }") +
			declare("resource", "bgp", "x", "design = data.fabric_site.x.networks.in_band.design") +
			declare("data", "configs", "x", `routing = fabric_bgp.x.routing; previous_routing = fabric_bgp.x.previous_routing; os = "eos"`) +
			`output "changed" { value = "${length(data.fabric_configs.x.changes)} to push" }`
	}
	w := workspaceWith(t, config("2", "1"))
	w.Apply().OK().Contains("0 to push")
	w.Config(config("3", "1")).Apply().OK().Contains("2 to push")
	w.Config(config("3", "1.1")).Apply().OK().Contains("fabric_bgp.x: Modifications complete").Lacks("0 to push")
	w.Plan().OK().Contains("No changes")
}

func TestAccANodeThatComesAndGoesInOnePhaseStaysShutOut(t *testing.T) {
	t.Parallel()
	config := func(phase, nodes, members string) string {
		c := twoTiers("gpus_per_node = 1; switch_ports = 8; nodes = " + nodes)
		return c.declare("x") + c.feed("resource", "bgp", "x", `phase = "`+phase+`"; tenants = { red = { nodes = [`+members+`] } }`) +
			declare("data", "configs", "x", `routing = fabric_bgp.x.routing; previous_routing = fabric_bgp.x.previous_routing; os = "junos"`) +
			`output "shut" { value = strcontains(lookup(data.fabric_configs.x.changes, "leaf0001", ""), "set interfaces et-0/0/2 disable") }`
	}
	const two = `"node00001", "node00002"`
	w := workspaceWith(t, config("a", "2", two))
	w.Apply().OK()
	w.Config(config("b", "3", two+`, "node00003"`)).Apply().OK().Contains("shut = false")
	w.Config(config("b", "2", two)).Apply().OK().Warns("nodes_removed").Contains("shut = true")
	w.Plan().OK().Contains("No changes")
	w.Config(config("c", "2", two)).Apply().OK().Contains("shut = true")
	w.Config(config("c", "3", two)).Apply().OK().Contains("shut = false")
}
