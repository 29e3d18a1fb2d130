package change

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/bom"
	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/recable"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/match"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/catalog"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
)

// Review is a change from one design to the next, told to the person who must
// pay for it and carry it out.
type Review struct {
	Diff
	before, after *design.Design
	// match, details and cables are nil for a new fabric.
	match   *match.Match
	details *details
	cables  *recable.Work
	// ToBuy is what the bill orders for the change.
	ToBuy func() bom.Order
}

// NewReview compares two designs. before is nil for a new fabric.
func NewReview(before, after *design.Design) *Review {
	r := &Review{before: before, after: after}
	r.ToBuy = sync.OnceValue(func() bom.Order { return bom.OrderWith(after, r.cables) })
	if before == nil {
		r.Diff = Compare(nil, after)
	} else {
		r.match = match.Of(before, after)
		r.Diff, r.details = compare(r.match, func(visit match.Visit) { r.cables = new(bom.Options).Recabling(r.match, visit) })
	}
	return r
}

// IsOrder reports whether the change is work for an installer: switches or links
// differ, or the same links need other cables or racks.
func (r *Review) IsOrder() bool {
	if r.Physical() {
		return true
	}
	order := r.ToBuy()
	return order[bom.Cable]+order[bom.Trunk]+order[bom.Rack]+order[bom.PDU] > 0
}

// Findings is the order, and then the notices.
func (r *Review) Findings() finding.List { return append(r.Order(), r.Notices()...) }

// Notices tells of devices that are renamed or racked anew.
func (r *Review) Notices() finding.List {
	var list finding.List
	if r.before == nil {
		return nil
	}
	r.noteShift(&list)
	if racks := r.racksRenamed(); r.SwitchesRenamed+r.NodesRenamed+racks > 0 {
		renamed := prose.And(counted{{r.SwitchesRenamed, "switch"}, {r.NodesRenamed, "node"}, {racks, "rack"}}.phrases()...)
		list.Warnf("devices_renamed", "This change renames %s\nA new name buys nothing and moves no cable, but the labels, host names and port descriptions that carry the old names must be redone. To keep them, restore %s.", renamed, r.namingArguments())
	}
	if r.NamesPassedOn > 0 {
		list.Warnf("names_passed_on", "This change passes the names of %s on to other nodes\nEach node keeps its cables and addresses, so a list of nodes by name, such as a tenant's, now means other machines. Write those lists anew.",
			prose.Count(r.NamesPassedOn, "node"))
	}
	if r.PortsRenamed > 0 {
		list.Warnf("ports_renamed", "This change renames the ports of %s\nTheir new model names its ports differently. That alone moves no cable, but cable labels and configs that carry the old names must be redone.",
			prose.Count(r.PortsRenamed, "device"))
	}
	if devices := r.Reracked(); devices != nil {
		list.Warnf("devices_reracked", "This change gives %s another rack or unit\nThey are %s. The site is laid out anew, so their cables may need other lengths, even where they keep their ports. %s",
			prose.Count(len(devices), "installed device"), r.before.SomeRanges(devices), r.editsText())
	}
	return list
}

func (r *Review) namingArguments() string {
	if len(r.before.Revisions()) > 1 || len(r.after.Revisions()) > 1 {
		return "rename, or whichever of name, names and node_names you edited"
	}
	return "name, names, node_names and planes"
}

// CheckMoves refuses a change that moves or replaces more cables than the limit.
func (r *Review) CheckMoves(limit int) error {
	replaced := r.LinksRelaid + r.replacedInPlace()
	if r.LinksMoved+replaced <= limit {
		return nil
	}
	var work []string
	if r.LinksMoved > 0 {
		work = append(work, "moves "+prose.Count(r.LinksMoved, "installed cable"))
	}
	if replaced > 0 {
		work = append(work, "replaces "+prose.Count(replaced, "installed cable"))
	}
	return finding.Errorf("max_cable_moves", "this change %s, and the limit is %d. To accept it, set max_cable_moves = %d.\n%s",
		prose.And(work...), limit, r.LinksMoved+replaced, r.advice())
}

// Headline is the change in a few words.
func (r *Review) Headline() string {
	was, now := r.before.NodeCount(), r.after.NodeCount()
	switch disturbed := r.LinksMoved + r.LinksRemoved; {
	case !r.Physical():
		return "The same switches and links need other parts"
	case r.LinksKept == 0:
		return "This change rewires the whole fabric"
	case disturbed > r.LinksKept && r.reshapes():
		return "This change rewires most of the fabric"
	case now > was:
		return fmt.Sprintf("The fabric grows from %d to %d nodes%s", was, now, r.rackSystems())
	case now < was:
		return fmt.Sprintf("The fabric shrinks from %d to %d nodes%s", was, now, r.rackSystems())
	case r.Recabled() > 0 && r.details.moveCount == 0 && len(r.details.replaced) > 0 && r.match.Irregular:
		return "This change replaces " + prose.Count(len(r.details.replaced), "switch")
	case r.Recabled() > 0:
		return "This change rewires part of the fabric"
	}
	return "The fabric's hardware changes"
}

// rackSystems gives both sizes in rack-scale systems, which no bill counts among its racks.
func (r *Review) rackSystems() string {
	var system *catalog.Rack
	for _, d := range []*design.Design{r.before, r.after} {
		for node := range d.Nodes() {
			own := d.Hardware(node).Rack
			system = cmp.Or(system, own)
			if own == nil || own.Model != system.Model || d.NodeCount()%own.Trays != 0 {
				return ""
			}
		}
	}
	return fmt.Sprintf(" (%d to %d x %s)", r.before.NodeCount()/system.Trays, r.after.NodeCount()/system.Trays, system.Model)
}

func inventory(switches []SwitchCount, cables int) string {
	var items []string
	for _, t := range switches {
		noun := t.Role.Noun()
		if t.Network != graph.Compute {
			noun = t.Network.Title() + " " + noun
		}
		items = append(items, fmt.Sprintf("%s (%s)", prose.Count(t.Count, noun), t.Model))
	}
	return prose.And(append(items, counted{{cables, "cable"}}.phrases()...)...)
}

type counted []struct {
	n    int
	noun string
}

// phrases words the counts that aren't zero.
func (c counted) phrases() []string {
	var phrases []string
	for _, item := range c {
		if item.n > 0 {
			phrases = append(phrases, prose.Count(item.n, item.noun))
		}
	}
	return phrases
}
