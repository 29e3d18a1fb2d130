package provider

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/media"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/site"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/cabling"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/designtest"
)

// largeFabric is handles too large to expand through the CLI, with digests of
// all that follows from them.
type largeFabric struct {
	Design string `json:"design"`
	// Routings and Switches are by network.
	Routings map[string]string `json:"routings"`

	Links    int               `json:"links"`
	Cables   string            `json:"cables_sha256"`
	Racks    string            `json:"racks_sha256,omitempty"`
	Switches map[string]string `json:"switches_sha256"`
}

func TestStoredLargeHandlesKeepTheirWiringRacksAndAddresses(t *testing.T) {
	threeTiers := func(gpus, ports int) *design.Design {
		return designtest.Sized(sizing.Request{Spec: sizing.Spec{Kind: sizing.ThreeTier}, GPUs: gpus, SwitchPorts: ports})
	}
	siteOf := func(compute *design.Design, request site.Request, placed map[string]string) func() *design.Design {
		return func() *design.Design {
			return designtest.Must(compute.WithNamedSite(request, nil, placed, catalog.Builtin()))
		}
	}
	twoPlanes := designtest.Sized(sizing.Request{Spec: sizing.Spec{Kind: sizing.ThreeTier, Nodes: 60, Planes: 2}, SwitchPorts: 16, GPUsPerNode: 4})
	floor := designtest.Halls(14, "A", "B")
	converged := designtest.Halls(14, "A", "B")
	converged.Storage.Converged, converged.Trunks = true, &site.TrunkSpec{Between: site.BetweenRows, Connectors: 8}
	taller := designtest.Halls(14, "A", "B")
	for i := len(taller.Floor) / 4; i < len(taller.Floor); i++ {
		taller.Floor[i].Units = 52
	}
	for name, build := range map[string]func() *design.Design{
		"gpus_16k":              func() *design.Design { return threeTiers(16<<10, 128) },
		"gpus_512k":             func() *design.Design { return threeTiers(512<<10, 128) },
		"site_three_tiers":      siteOf(threeTiers(32<<10, 64), site.Request{Redundant: new(false)}, nil),
		"site_redundant":        siteOf(twoPlanes, site.Request{}, nil),
		"site_no_storage":       siteOf(twoPlanes, site.Request{Storage: site.StorageRequest{Absent: true}}, map[string]string{"node00002": "r001-09:5"}),
		"site_floor":            siteOf(twoPlanes, floor, map[string]string{"mgmt001": "S02:20"}),
		"site_converged_trunks": siteOf(twoPlanes, converged, nil),
		"site_fixed_trays":      siteOf(twoPlanes, taller, nil),
		"site_held_su":          siteOf(twoPlanes, site.Request{}, map[string]string{"plane1-leaf0005": "r001-09:40"}),
	} {
		t.Run(name, func(t *testing.T) {
			var stored largeFabric
			if err := json.Unmarshal([]byte(readStored(t, name+".json", func() string { return recordLarge(build()) })), &stored); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(stored, expandLarge(stored.Design, stored.Routings)); diff != "" {
				t.Errorf("stored handles mean something else now (-stored +now):\n%s", diff)
			}
			if got := build().Handle(); got != stored.Design {
				t.Errorf("the same arguments now give another handle:\n%s", got)
			}
		})
	}
}

func TestAStoredRoutingKeepsItsVacatedPorts(t *testing.T) {
	handle := readStored(t, "vacated.txt", func() string {
		route := func(nodes int) *bgp.Plan {
			return designtest.Plan(sizing.Request{Spec: sizing.Spec{Nodes: nodes}, SwitchPorts: 8, GPUsPerNode: 1}, bgp.Request{Tenants: map[string][]string{"red": {"node00001"}}})
		}
		plan := route(2)
		plan.KeepVacated(route(3))
		return plan.Handle() + "\n"
	})
	want := map[graph.Device][]catalog.Port{{Role: graph.Leaf}: {{Number: 2, Lanes: 1}}}
	if diff := cmp.Diff(want, designtest.Must(bgp.Open("routing", handle)).VacatedPorts()); diff != "" {
		t.Error(diff)
	}
}

func recordLarge(d *design.Design) string {
	routings := map[string]string{}
	for _, network := range graph.Networks() {
		if one := d.Network(network); one != nil {
			routings[network.String()] = designtest.Route(one, bgp.Request{}).Handle()
		}
	}
	return string(designtest.Must(json.MarshalIndent(expandLarge(d.Handle(), routings), "", "  "))) + "\n"
}

func expandLarge(handle string, routings map[string]string) largeFabric {
	d := designtest.Must(design.Open("design", handle))
	fabric := largeFabric{Design: handle, Routings: routings, Links: d.LinkCount(), Switches: map[string]string{}}
	// Columns may be added at the end.
	const cableColumns, siteCableColumns, rackColumns = 13, 20, 10
	columns := cableColumns
	if d.Site != nil {
		columns = siteCableColumns
		fabric.Racks = digestOf(func(w io.Writer) {
			for row := range cabling.Racks(d) {
				writeCells(w, row[:rackColumns]...)
			}
		})
	}
	fabric.Cables = digestOf(func(w io.Writer) {
		for row := range cabling.Cables(d, cabling.Filter{}, media.Optical) {
			writeCells(w, row[:columns]...)
		}
	})
	for network, routing := range routings {
		fabric.Switches[network] = digestOf(func(w io.Writer) { writeRouting(w, designtest.Must(bgp.Open("routing", routing))) })
	}
	return fabric
}

func writeRouting(w io.Writer, p *bgp.Plan) {
	for d := range p.Design.Switches() {
		s := p.Switch(d)
		fmt.Fprintln(w, s.Name, s.ASN, s.RouterID, s.Networks)
		for _, peer := range s.Peers {
			writeCells(w, p.Design.PortName(peer.Local), peer.LocalIP.String(), peer.PeerIP.String(), fmt.Sprint(peer.PeerASN))
		}
		for _, host := range s.Hosts {
			writeCells(w, p.Design.PortName(host.Local), host.Gateway.String(), host.Address.String())
		}
	}
}

func writeCells(w io.Writer, cells ...string) {
	for _, cell := range cells {
		_, _ = io.WriteString(w, cell)
		_, _ = io.WriteString(w, ",")
	}
	_, _ = io.WriteString(w, "\n")
}

func digestOf(write func(io.Writer)) string {
	hash := sha256.New()
	w := bufio.NewWriter(hash)
	write(w)
	_ = w.Flush()
	return fmt.Sprintf("%x", hash.Sum(nil))
}
