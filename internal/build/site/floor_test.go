package site_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/change"
	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/explain"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/asbuilt"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/expansion"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/site"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/designtest"
)

// row lists racks of 48U and 45 kW, such as A01 and A02, from x = 2 m on.
func row(hall, zone string, first, last int, y float64) []site.ListedRack {
	var racks []site.ListedRack
	for n := first; n <= last; n++ {
		racks = append(racks, site.ListedRack{
			Line: n + 1, Name: fmt.Sprintf("%s%02d", hall, n), Hall: hall, Zone: zone, XMM: 2000 + 600*(n-1), YMM: int(y * 1000), Units: 48, Watts: 45_000,
		})
	}
	return racks
}

// twoHalls has room for one SU of DGX H100 in each hall, and two racks to spare in hall A.
func twoHalls() []site.ListedRack {
	return slices.Concat(row("A", "network", 1, 2, 3), row("A", "service", 3, 4, 3), row("A", "compute", 5, 15, 3), row("B", "compute", 1, 9, 5))
}

func twoHallSite(nodes int, edit func(*site.Request), patterns, placed map[string]string) (*design.Design, error) {
	request := site.Request{Floor: twoHalls(), HallRoutes: map[string]float64{"A/B": 30}}
	if edit != nil {
		edit(&request)
	}
	return designtest.Sized(superPOD(nodes)).WithNamedSite(request, patterns, placed, catalog.Builtin())
}

func placeOf(d *design.Design, name string) string {
	device, _ := d.Find(name)
	at, _ := d.Site.Place(device)
	return fmt.Sprintf("%s:%d", at.Rack, at.Unit)
}

func TestAnSUGoesWholeToTheNextHall(t *testing.T) {
	d := designtest.Must(twoHallSite(63, nil, nil, nil))
	checkSite(t, d)
	for name, want := range map[string]string{"spine0001": "A01:47", "spine0002": "A02:48", "node00031": "A13:1", "leaf0009": "B01:46"} {
		if got := placeOf(d, name); got != want {
			t.Errorf("%s is at %s, want %s", name, got, want)
		}
	}
	leaf, _ := d.Find("leaf0009")
	for link := range d.Fabric(graph.Compute).Uplinks(leaf) {
		// 3 + 2 units up, 0.3 m to each tray, (2 + 5) + 30 + (2 + 3) m along them, and 1 m of slack: 43.82 m.
		if d.Name(link.B.Device) == "spine0001" && d.Site.Metres(&link) != 43.9 {
			t.Errorf("%s is %v m", d.LinkID(&link), d.Site.Metres(&link))
		}
	}
}

func TestFloorRefusalsNameTheRowOrDeviceAndTheWayOut(t *testing.T) {
	floor := func(edit func(racks []site.ListedRack) []site.ListedRack) func(*site.Request) {
		return func(r *site.Request) { r.Floor = edit(r.Floor) }
	}
	second := func(edit func(*site.ListedRack)) func(*site.Request) {
		return func(r *site.Request) { edit(&r.Floor[1]) }
	}
	routes := func(routes map[string]float64) func(*site.Request) {
		return func(r *site.Request) { r.HallRoutes = routes }
	}
	for _, c := range []struct {
		edit             func(*site.Request)
		patterns, placed map[string]string
		want             string
	}{
		{edit: second(func(r *site.ListedRack) { r.Name = "a01" }), want: "floor_csv: line 3: rack a01 is named twice, here and on line 2. Remove one row"},
		{edit: second(func(r *site.ListedRack) { r.Zone = "gpu" }), want: `floor_csv: line 3: rack A02 has the zone "gpu". Use compute, network or service`},
		{edit: second(func(r *site.ListedRack) { r.Hall = "" }), want: "line 3: of the racks A01 and A02, only one has a hall"},
		{edit: second(func(r *site.ListedRack) { r.XMM = 2000 }), want: "line 3: rack A02 stands at the same x_m and y_m as A01"},
		{edit: second(func(r *site.ListedRack) { r.Name = "=A1+1" }), want: "can't name a rack"},
		{edit: second(func(r *site.ListedRack) { r.Zone = "service" }), want: "it lacks 1 network rack in hall A. Add them at the end of the table. A redundant site needs at least two"},
		{edit: floor(func(all []site.ListedRack) []site.ListedRack { return all[:len(all)-4] }), want: "floor_csv: the floor is too small: it lacks 4 compute racks in hall B"},
		{
			edit: func(r *site.Request) { r.Floor[len(r.Floor)-1].Watts, r.Floor[len(r.Floor)-2].Watts = 9000, 9000 },
			want: "Rack B08 stays empty, as its 48U and 9 kW are too little for a node of 8U and 10.2 kW",
		},
		{placed: map[string]string{"mgmt001": "B09:1"}, want: "it lacks 2 service racks in hall B. Add them at the end of the table. Or take mgmt001 out of placed"},
		{edit: routes(nil), want: `hall_routes_m: cables run between the halls A and B, such as from leaf0009 to spine0001, and no route is given. Add "A/B"`},
		{edit: routes(map[string]float64{"A/C": 1}), want: `hall_routes_m: "A/C" names the hall "C", which floor_csv lacks. Its halls are A and B`},
		{edit: routes(map[string]float64{"A-B": 1}), want: `does not name two halls. Write it as "A/B"`},
		{edit: routes(map[string]float64{"A/B": 1, "b/a": 2}), want: "given twice"},
		{edit: func(r *site.Request) { r.Floor = nil }, want: "hall_routes_m: the generated room is one hall"},
		{edit: func(r *site.Request) { r.Stated = []string{"racks.per_row"} }, want: "racks.per_row: this shapes the generated room"},
		{edit: func(r *site.Request) { r.Storage.Converged, r.Stated = true, []string{"storage.gbps"} }, want: "storage.gbps: a converged site has no storage switches"},
		{edit: func(r *site.Request) { r.Trunks = &site.TrunkSpec{Between: "racks"} }, want: `trunks.between: "racks" is not known`},
		{patterns: map[string]string{"rack": "x{n}"}, want: "names.rack: the racks have their names from floor_csv"},
		{placed: map[string]string{"node00001": "A05:42"}, want: "placed: node00001 is 8U tall, so at unit 42 it is outside rack A05, which has 48U. Give its lowest unit, from 1 to 41"},
		{placed: map[string]string{"node00001": "A05:1", "node00002": "A05:8"}, want: "placed: node00002 would take units 8 to 15 of rack A05, and node00001 takes units 1 to 8"},
		{placed: map[string]string{"spine0001": "A1:1"}, want: `spine0001 is in the rack "A1", which floor_csv lacks`},
		{placed: map[string]string{"spine0001": "A01"}, want: "Write its rack and its lowest unit"},
		{placed: map[string]string{"spine0099": "A01:1"}, want: `the site has no device "spine0099"`},
		{placed: map[string]string{"pdu00001": "A01:1"}, want: "takes no rack unit"},
		{placed: map[string]string{"node00001": "A05:1", "node00002": "B09:1"}, want: "with node00002 in rack B09, the cable from node00002 in hall B to leaf0001 in hall A would leave its hall"},
		{patterns: map[string]string{"spine": "{rack}-sp{n}"}, placed: map[string]string{"A01-sp1": "A03:30"}, want: "Use its name without the site's patterns, spine0001"},
	} {
		if _, err := twoHallSite(63, c.edit, c.patterns, c.placed); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestPlacedDevicesAreJudgedLikeAnyOthers(t *testing.T) {
	placed := map[string]string{"sp1": "A15:U48", "sp2": "A15:47", "sp3": "a15:46"}
	for n := range 5 {
		placed[fmt.Sprintf("node%05d", n+1)] = fmt.Sprintf("A14:%d", 1+8*n)
	}
	d := designtest.Must(twoHallSite(31, nil, map[string]string{"spine": "sp{n}"}, placed))
	point, findings := explain.SiteOf(d).Checklist()[7], fmt.Sprint(explain.Findings(d))
	if point.OK || !strings.Contains(point.Detail, "Rack A15 holds 3 of the 4 spines of the compute network") || !strings.Contains(findings, "A14 (51 of 45 kW)") {
		t.Errorf("the checklist says %+v, and the findings %s", point, findings)
	}
	if racks := explain.SiteOf(d).Checklist()[6]; racks.OK || !strings.Contains(racks.Detail, "Rack A14 is the furthest over") {
		t.Errorf("the checklist says %+v", racks)
	}
	if reopened := designtest.Must(design.Open("design", d.Handle())); placeOf(reopened, "sp1") != "A15:48" {
		t.Errorf("sp1 is at %s", placeOf(reopened, "sp1"))
	}
}

func TestChangesOnAFloor(t *testing.T) {
	base := designtest.Must(twoHallSite(31, nil, nil, map[string]string{"spine0001": "A01:48"}))
	more := func(nodes int) *expansion.Request { return &expansion.Request{Nodes: nodes} }
	grown := designtest.Must(base.Expand(more(32), catalog.Builtin()))
	checkUnmoved(t, base, grown)
	if !strings.HasPrefix(placeOf(grown, "node00032"), "B01:") {
		t.Errorf("node00032 is at %s", placeOf(grown, "node00032"))
	}
	if _, err := base.Expand(more(64), catalog.Builtin()); err == nil || !strings.HasPrefix(err.Error(), "nodes: this needs an edit to fabric_site's floor_csv: the floor is too small") {
		t.Errorf("got %v", err)
	}
	taller := designtest.Must(catalog.Builtin().Switch("QM9700"))
	taller.Units = 2
	_, err := base.AsBuilt(&asbuilt.Spec{Replacements: []asbuilt.Replacement{{Switches: []string{"spine0001"}, Model: taller}}})
	if err == nil || !strings.Contains(err.Error(), "spine0001 is 2U tall, so at unit 48 it is outside rack A01") {
		t.Errorf("got %v", err)
	}
}

func TestATableThatEndsWithinAnSUIsRefusedUnlessPlacedHoldsIt(t *testing.T) {
	short := func(r *site.Request) { r.Floor = r.Floor[:len(r.Floor)-7] }
	const want = `Add 7 compute racks in hall B, to stay empty until the SU is filled. If the hall has no more, hold the SU there by adding "leaf0009" = "B01:46" to placed. ` +
		`Later nodes then need a fabric_expansion with new_sus = true.`
	patterns := map[string]string{"spine": "sp{n}", "leaf": "{rack}-lf{n}"}
	if _, err := twoHallSite(35, short, patterns, nil); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
	placed := map[string]string{"leaf0009": "B01:46", "sp1": "A01:47"}
	held := designtest.Must(twoHallSite(35, short, patterns, placed))
	// Hall B is full, and hall A gets more racks.
	moreRacks := func(r *site.Request) {
		short(r)
		r.Floor = append(r.Floor, row("A", "compute", 16, 30, 3)...)
	}
	checkUnmoved(t, held, designtest.Must(twoHallSite(35, moreRacks, patterns, placed)))
	if _, err := twoHallSite(67, moreRacks, patterns, placed); err == nil || !strings.Contains(err.Error(), "new_sus = true") {
		t.Errorf("got %v", err)
	}
	expanded := designtest.Must(designtest.Must(twoHallSite(35, moreRacks, patterns, placed)).Expand(&expansion.Request{Nodes: 32, NewSUs: true}, catalog.Builtin()))
	checkUnmoved(t, held, expanded)
	checkHalls(t, expanded)

	// An expansion starts an SU that design_for_nodes has kept places for.
	compute, request := superPOD(31), site.Request{Floor: twoHalls(), HallRoutes: map[string]float64{"A/B": 30}}
	compute.DesignForNodes = 63
	short(&request)
	_, err := build(t, compute, request).Expand(&expansion.Request{Nodes: 4}, catalog.Builtin())
	if err == nil || !strings.HasPrefix(err.Error(), "nodes: this needs an edit to fabric_site's floor_csv: the table ends within the last SU") {
		t.Errorf("got %v", err)
	}
}

func TestAddedRowsAreNoEditUnlessTheyChangeWhatIsInstalled(t *testing.T) {
	taller := row("B", "compute", 10, 10, 5)
	taller[0].Units = 52
	noService := slices.Concat(row("A", "network", 1, 4, 3), twoHalls()[4:])
	for name, c := range map[string]struct {
		floor, added []site.ListedRack
		want         string
	}{
		"a row":                {twoHalls(), row("B", "compute", 10, 12, 5), "[]"},
		"a hall":               {twoHalls(), row("C", "compute", 1, 9, 5), "[]"},
		"a taller rack":        {twoHalls(), taller, "[]"},
		"a first service rack": {noService, row("A", "service", 20, 21, 3), "[floor_csv]"},
	} {
		before, after := build(t, superPOD(63), onFloor(site.Request{}, c.floor)), build(t, superPOD(63), onFloor(site.Request{}, slices.Concat(c.floor, c.added)))
		if got := fmt.Sprint(design.Edits(before, after)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTheChecklistSeesWhatOneRackHolds(t *testing.T) {
	point := explain.SiteOf(build(t, superPOD(127), site.Request{Redundant: new(false)})).Checklist()[7]
	if point.OK || !strings.Contains(point.Detail, "Rack r001-03 holds 16 of the 16 spines of the compute network. Rack r001-01 holds both UFMs") {
		t.Errorf("got %+v", point)
	}
}

func TestFewerNetworks(t *testing.T) {
	ethernet := sizing.Request{Spec: sizing.Spec{Nodes: 64}, NodeModel: "DGX H100", SwitchModel: "SN5600"}
	for want, storage := range map[string]site.StorageRequest{"no storage network": {Absent: true}, "Converged, so this judges the in-band network": {Converged: true}} {
		d := designtest.Must(design.Open("design", build(t, ethernet, withStorage(storage)).Handle()))
		checkSite(t, d)
		inBand, point := d.Fabric(graph.InBand), explain.SiteOf(d).Checklist()[1]
		_, hasServers := d.Site.Place(graph.Device{Role: graph.StorageServer})
		if d.Fabric(graph.Storage) != nil || hasServers != storage.Converged || inBand.CarriesRDMA() != storage.Converged || !point.OK || !strings.Contains(point.Detail, want) {
			t.Errorf("%s: storage servers %v, checklist %+v", want, hasServers, point)
		}
		if gbps := explain.SiteOf(d).NodeStorageGBps(); storage.Converged && (inBand.HostGbps != 200 || gbps != 50) {
			t.Errorf("a node has links of %dG, and gets %v GB/s", inBand.HostGbps, gbps)
		}
	}
}

func TestAnEditOfTheFloorThatMovesDevicesHasAWayOut(t *testing.T) {
	unnamed := twoHalls()[:17]
	for i := range unnamed {
		unnamed[i].Hall = ""
	}
	named := slices.Clone(unnamed)
	for i := range named {
		named[i].Hall = "A"
	}
	noService := slices.Concat(row("A", "network", 1, 4, 3), twoHalls()[4:])
	for want, c := range map[string]struct {
		before, after, mended []site.ListedRack
		placed                map[string]string
	}{
		"give the new racks the zone network": {
			noService, slices.Concat(noService, row("A", "service", 20, 21, 3)), slices.Concat(noService, row("A", "network", 20, 21, 3)), nil,
		},
		`add "leaf0009" = "A14:48" to placed`: {
			unnamed, slices.Concat(named, row("C", "compute", 1, 9, 5)), slices.Concat(named, row("C", "compute", 1, 9, 5)), map[string]string{"leaf0009": "A14:48"},
		},
		"list enough racks in its own hall ahead": {
			unnamed, slices.Concat(named, row("C", "compute", 1, 9, 5)), slices.Concat(named, row("A", "compute", 16, 24, 3), row("C", "compute", 1, 9, 5)), nil,
		},
	} {
		on := func(racks []site.ListedRack, placed map[string]string) *design.Design {
			return designtest.Must(designtest.Sized(superPOD(35)).WithNamedSite(onFloor(site.Request{}, racks), map[string]string{"leaf": "{rack}-lf{n}"}, placed, catalog.Builtin()))
		}
		before := on(c.before, nil)
		if told := fmt.Sprint(change.NewReview(before, on(c.after, nil)).Notices()); !strings.Contains(told, want) {
			t.Errorf("%s lacks %s", told, want)
		}
		checkUnmoved(t, before, on(c.mended, c.placed))
	}
}

func TestAFloorWithoutServiceRacksKeepsTheRoomThatItStates(t *testing.T) {
	on := func(count int, initial *int) *design.Design {
		request := withStorage(site.StorageRequest{Servers: site.ServersRequest{Count: &count, Initial: initial}})
		return build(t, superPOD(31), onFloor(request, slices.Concat(row("A", "network", 1, 8, 3), row("A", "compute", 9, 20, 3))))
	}
	if told := fmt.Sprint(explain.Findings(on(4, nil))); !strings.Contains(told, "room for only 4 storage servers and 8 management servers") {
		t.Error(told)
	}
	if told := fmt.Sprint(change.NewReview(on(4, nil), on(12, nil)).Notices()); !strings.Contains(told, "it kept no room for more") || !strings.Contains(told, "spine") {
		t.Error(told)
	}
	checkUnmoved(t, on(4, new(30)), on(30, new(30)))
}

func TestNewSUsTakeThePlacesThatAreKeptForThem(t *testing.T) {
	floor := slices.Concat(row("A", "network", 1, 4, 3), row("A", "service", 5, 6, 3), row("A", "compute", 7, 19, 3), row("B", "compute", 1, 20, 5))
	compute := superPOD(35)
	compute.DesignForNodes = 127
	// That holds the second SU in hall A.
	placed := map[string]string{"leaf0009": "A16:48"}
	base := designtest.Must(designtest.Sized(compute).WithNamedSite(onFloor(site.Request{}, floor), nil, placed, catalog.Builtin()))
	grown := designtest.Must(base.Expand(&expansion.Request{Nodes: 32, NewSUs: true}, catalog.Builtin()))
	grown = designtest.Must(design.Open("design", grown.Handle()))
	checkUnmoved(t, base, grown)
	checkHalls(t, grown)
	checkPorts(t, grown)
	if first, last, moved := placeOf(grown, "node00064"), placeOf(grown, "node00095"), change.Compare(base, grown).LinksMoved; first != "B01:1" || !strings.HasPrefix(last, "B09:") || moved != 0 {
		t.Errorf("the SU runs from %s to %s, and %d links move", first, last, moved)
	}
}

func TestAHallMayEndAtAnyNodeOfAnSU(t *testing.T) {
	for nodes := 33; nodes < 220; nodes += 5 {
		hall := slices.Concat(row("A", "network", 1, 8, 3), row("A", "service", 9, 12, 3), row("A", "compute", 13, 99, 3))
		racks := build(t, superPOD(nodes), onFloor(site.Request{}, hall)).Site.Racks()
		hall = hall[:1+slices.IndexFunc(hall, func(r site.ListedRack) bool { return r.Name == racks[len(racks)-1].Name })]
		before, placed := build(t, superPOD(nodes), onFloor(site.Request{}, hall)), map[string]string{}
		if su := before.Site.LooseSU(); su != nil {
			placed[before.Name(su.Leaf)] = placeOf(before, before.Name(su.Leaf))
		}
		grown := designtest.Must(designtest.Sized(superPOD(nodes)).Expand(&expansion.Request{Nodes: 32, NewSUs: true}, catalog.Builtin()))
		after, err := grown.WithNamedSite(onFloor(site.Request{}, slices.Concat(hall, row("B", "compute", 1, 10, 5))), nil, placed, catalog.Builtin())
		if err != nil {
			t.Fatalf("%d nodes: %v", nodes, err)
		}
		checkUnmoved(t, before, after)
		checkHalls(t, after)
	}
}
