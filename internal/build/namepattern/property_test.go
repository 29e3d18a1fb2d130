package namepattern_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/change"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/site"
	"github.com/gpufabric/terraform-provider-fabric/internal/build/sizing"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/designtest"
	"github.com/gpufabric/terraform-provider-fabric/internal/testkit/seeded"
)

// drawNaming returns a function that names a design of one shape, and may build a site around it.
func drawNaming(t *rapid.T, shape *design.Design, onSite bool) func(*design.Design) *design.Design {
	patterns, sitePatterns := designtest.Names(t, shape), designtest.SiteNames(t)
	return func(d *design.Design) *design.Design {
		d = designtest.Named(d, patterns)
		if !onSite {
			return d
		}
		d, err := d.WithSite(&site.Request{}, catalog.Builtin())
		if err != nil {
			t.Skip(err)
		}
		return designtest.Must(d.WithSiteNames(sitePatterns))
	}
}

func TestNewPatternsAreARenameAndGrowthRenamesNothing(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		small, large := designtest.Sizes(t)
		onSite := large.NodeCount() < 150 && rapid.Bool().Draw(t, "site")
		first, second := drawNaming(t, small, onSite), drawNaming(t, small, onSite)
		installed := first(small)
		renamed := change.NewReview(installed, second(small))
		if renamed.IsOrder() || len(renamed.Reracked())+renamed.NodesShifted > 0 {
			t.Fatalf("a rename is %+v, with %v", renamed.Diff, renamed.Findings())
		}
		if grown := change.NewReview(installed, first(large)); grown.Notices().Has("devices_renamed") {
			t.Fatalf("growth says %v", grown.Notices())
		}
		for _, f := range installed.Fabrics {
			checkHandleHasTheNames(t, installed.Network(f.Network))
		}
	})
}

func checkHandleHasTheNames(t *rapid.T, d *design.Design) {
	opened := designtest.Must(design.Open("design", d.Handle()))
	if opened.Handle() != d.Handle() || (opened.Placement == nil) != (d.Placement == nil) {
		t.Fatalf("%s opens as %s", d.Handle(), opened.Handle())
	}
	for link := range d.Links() {
		for _, device := range []graph.Device{link.A.Device, link.B.Device} {
			if found, ok := opened.Find(strings.ToUpper(d.Name(device))); !ok || found != device {
				t.Fatalf("%s is %v, and is found as %v", d.Name(device), device, found)
			}
		}
	}
}

func FuzzAPatternIsRefusedOrGivesInertNames(f *testing.F) {
	for _, pattern := range []string{"su{su:02}-r{rail}", "{n", "a{n:09}{{}", "$(x){n}"} {
		f.Add(pattern)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		inputs := fabric(sizing.TwoTier, 1)
		inputs.Names = names{"leaf": pattern}
		d, err := design.New(inputs)
		if err != nil {
			return
		}
		for _, name := range d.Names(slices.Collect(d.Switches())) {
			if strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
				t.Errorf("%q gives %q", pattern, name)
			}
		}
	})
}
