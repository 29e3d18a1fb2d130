package site_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gpufabric/terraform-provider-fabric/internal/build/expansion"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/site"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/designtest"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/seeded"
)

// drawFloor draws rows of unlike racks in up to three halls, in any order, and ends with enough for any site that is drawn here.
func drawFloor(t *rapid.T) []site.ListedRack {
	var racks []site.ListedRack
	zones := seeded.OneOf(t, "zones", []string{"compute", "network", "service"}, []string{"network", "compute"})
	addRow := func(zone string, count, units, kw int) {
		hall, y := seeded.OneOf(t, "hall", "A", "B", "C"), len(racks)*100
		for x := range count {
			racks = append(racks, site.ListedRack{Name: fmt.Sprint("R", len(racks)), Hall: hall, Zone: zone, XMM: x%30*600 - 3000, YMM: y + x/30*100, Units: units, Watts: kw * 1000})
		}
	}
	for range rapid.IntRange(0, 10).Draw(t, "rows") {
		addRow(seeded.OneOf(t, "zone", zones...), seeded.OneOf(t, "racks", 1, 2, 5, 12), seeded.OneOf(t, "units", 0, 10, 24, 48), seeded.OneOf(t, "kw", 0, 5, 20, 45, 150))
	}
	for _, zone := range zones {
		addRow(zone, 150, 48, 150)
	}
	return racks
}

// onFloor puts a request on some racks, with a route between any two of their halls.
func onFloor(request site.Request, racks []site.ListedRack) site.Request {
	var halls []string
	request.Floor, request.HallRoutes = racks, map[string]float64{}
	for _, rack := range racks {
		if !slices.Contains(halls, rack.Hall) {
			for _, other := range halls {
				request.HallRoutes[min(other, rack.Hall)+"/"+max(other, rack.Hall)] = 20
			}
			halls = append(halls, rack.Hall)
		}
	}
	return request
}

func drawOnFloor(t *rapid.T, mostNodes int) (sizing.Request, site.Request) {
	compute := drawCompute(t)
	compute.Nodes = rapid.IntRange(1, mostNodes).Draw(t, "nodes")
	if compute.Kind == sizing.TwoTier && rapid.IntRange(0, 3).Draw(t, "rack-scale") == 0 {
		compute = sizing.Request{Spec: sizing.Spec{Nodes: 18 * sizing.CeilDiv(compute.Nodes, 18), Planes: compute.Planes}, RackModel: "GB200 NVL72", SwitchPorts: 64}
	}
	compute.DesignForNodes = compute.Nodes * seeded.OneOf(t, "later", 0, 0, 2)
	return compute, onFloor(drawSite(t), drawFloor(t))
}

// checkUnmoved holds that every device keeps its name, rack and unit, and every host its ports.
func checkUnmoved(t failer, before, after *design.Design) {
	t.Helper()
	for device := range rackOfEach(before) {
		was, _ := before.Site.Place(device)
		if now, _ := after.Site.Place(device); now != was || before.Name(device) != after.Name(device) {
			t.Fatalf("%s went from %v to %v", before.Name(device), was, now)
		}
		for _, link := range before.AppendLinks(nil, device, graph.AsHost) {
			kept := slices.ContainsFunc(after.AppendLinks(nil, device, graph.AsHost), func(now graph.Link) bool { return now.A == link.A && now.B == link.B })
			if !kept && link.Network != graph.Compute {
				t.Fatalf("%s moved", before.LinkID(&link))
			}
		}
	}
}

// The floor before is cut off after its last rack in use.
func TestAFloorKeepsTheRulesAndGrowsWithoutAMove(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		compute, request := drawOnFloor(t, 60)
		if sized, err := designtest.Size(compute); err == nil && rapid.Bool().Draw(t, "whole SUs") {
			compute.Nodes, compute.DesignForNodes = sized.Sizing().BuiltOut().Spec.Nodes, 0
		}
		before := buildOrSkip(t, compute, request)
		racks := before.Site.Racks()
		last := slices.IndexFunc(request.Floor, func(r site.ListedRack) bool { return r.Name == racks[len(racks)-1].Name })
		// A site with no servers uses no service rack, but is laid out otherwise without one.
		last = max(last, slices.IndexFunc(request.Floor, func(r site.ListedRack) bool { return r.Zone == "service" }))
		short, err := tryBuild(compute, onFloor(request, request.Floor[:last+1]))
		lastSUIsFull := before.Site.Compute().BuiltOut().Spec.Nodes == compute.Nodes
		if err != nil && lastSUIsFull && !strings.Contains(err.Error(), "They stay empty today") {
			t.Fatalf("the racks in use are too few: %v", err)
		}
		if err == nil {
			before = short
			// fabric_site refuses a loose SU, and offers this way out.
			if su := short.Site.LooseSU(); su != nil {
				request.Placed = []site.PlacedRequest{{Name: short.Name(su.Leaf), Device: su.Leaf, At: placeOf(short, short.Name(su.Leaf))}}
				before = designtest.Must(tryBuild(compute, onFloor(request, request.Floor[:last+1])))
			}
		}
		checkSite(t, before)
		moreRows := buildOrSkip(t, compute, request)
		for link := range before.Links() {
			if was, now := before.Site.Metres(&link), moreRows.Site.Metres(&link); was != now {
				t.Fatalf("more rows take %s from %v m to %v m", before.LinkID(&link), was, now)
			}
		}

		compute.Nodes += 18 * rapid.IntRange(0, 4).Draw(t, "more nodes")
		compute.DesignForNodes = max(compute.DesignForNodes, compute.Nodes)
		if slices.ContainsFunc(request.Floor, func(r site.ListedRack) bool { return r.Zone == "service" }) {
			request.Storage.Servers = servers(*request.Storage.Servers.Count + seeded.OneOf(t, "more storage", 0, 1, 20))
		}
		checkUnmoved(t, before, buildOrSkip(t, compute, request))
	})
}

func TestOthersFillInAroundPlacedDevices(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		compute, request := drawOnFloor(t, 40)
		if rapid.Bool().Draw(t, "generated room") {
			request.Floor, request.HallRoutes = nil, nil
		}
		unplaced := buildOrSkip(t, compute, request)
		racks, placed := unplaced.Site.Racks(), map[string]string{}
		for range rapid.IntRange(1, 4).Draw(t, "devices") {
			from, to := seeded.OneOf(t, "from", racks...), seeded.OneOf(t, "to", racks...)
			if m := seeded.OneOf(t, "device", from.Devices...); from.Model == "" && m.Height <= to.Height {
				placed[unplaced.Name(m.Device)] = fmt.Sprintf("%s:%d", to.Name, rapid.IntRange(1, to.Height-m.Height+1).Draw(t, "unit"))
			}
		}
		d, err := designtest.Sized(compute).WithNamedSite(request, nil, placed, catalog.Builtin())
		if err != nil {
			if !strings.HasPrefix(err.Error(), "placed: ") && !strings.HasPrefix(err.Error(), "floor_csv: the floor is too small") && !strings.Contains(err.Error(), "leaf positions") {
				t.Fatalf("%v", err)
			}
			return
		}
		for name, want := range placed {
			device, _ := d.Find(name)
			if at, _ := d.Site.Place(device); fmt.Sprintf("%s:%d", at.Rack, at.Unit) != want {
				t.Fatalf("%s is at %v, want %s", name, at, want)
			}
		}
		checkSite(t, d)
	})
}

func TestAnExpansionOnAFloorMovesNothing(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		compute := superPOD(rapid.IntRange(1, 70).Draw(t, "nodes"))
		compute.Planes, compute.DesignForNodes = 1, compute.Nodes*seeded.OneOf(t, "later", 0, 2)
		before := buildOrSkip(t, compute, onFloor(site.Request{}, drawFloor(t)))
		request := expansion.Request{NodeModel: seeded.OneOf(t, "model", "", "DGX B200"), NewSUs: rapid.Bool().Draw(t, "new SUs")}
		request.Nodes = rapid.IntRange(1, 70).Draw(t, "added")
		after, err := before.Expand(&request, catalog.Builtin())
		if err != nil {
			if !strings.Contains(err.Error(), "nodes: this needs an edit to fabric_site's floor_csv: the floor is too small") {
				t.Fatalf("%v", err)
			}
			return
		}
		checkUnmoved(t, before, after)
		checkHalls(t, after)
		checkPorts(t, after)
		checkLosses(t, after)
		for _, rack := range after.Site.Racks() {
			if rack.KW > rack.MaxKW || rack.Units > rack.Height {
				t.Fatalf("rack %s is over its limits: %+v", rack.Name, rack)
			}
		}
	})
}
