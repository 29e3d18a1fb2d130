package report

import (
	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/change"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/cabling"
)

// work is what leads from the previous design to this one.
type work struct {
	Headline string
	Totals   table
	Work     []task
}

type task struct{ Verb, What string }

func changeOf(before, after *design.Design, cables *cabling.Work, staged bool) *work {
	if before == nil {
		return nil
	}
	review := change.NewReview(before, after)
	c := &work{Headline: "No switch or cable changes", Totals: table{Header: []string{"", "Before", "Now"}}}
	reracked := len(review.Reracked())
	if review.Physical() {
		c.Headline = review.Headline()
	} else if reracked > 0 {
		c.Headline = "The same switches and cables, in other places"
	}
	total := func(name string, count func(*design.Design) int) {
		addRow(&c.Totals, name, []*design.Design{before, after}, func(d *design.Design) string { return whole(count(d)) })
	}
	total("GPUs", func(d *design.Design) int { return d.GPUCount() })
	total("GPU servers", func(d *design.Design) int { return d.NodeCount() })
	total("Switches", (*design.Design).SwitchCount)
	total("Links", (*design.Design).LinkCount)
	total("Racks", func(d *design.Design) int {
		if len(d.Fabrics) == 1 {
			return 0
		}
		return len(d.Placement.Racks())
	})

	bought, spare, reused := review.NetOfReuse()
	c.addSwitches("Add", bought, "")
	c.add("Add", review.LinksAdded, "link", "")
	c.addSwitches("Reuse", reused, ", under new names")
	c.addSwitches("Remove", spare, "")
	c.add("Remove", review.LinksRemoved, "link", "")
	order := ", in the order of moves.csv"
	if staged {
		order = ", in the stages below"
	}
	c.add("Move", review.LinksMoved, "installed cable", order)
	moving, inPlace := cables.Replaced()
	c.add("Replace", moving, "moved cable", " by another kind or length, as moves.csv notes")
	c.add("Replace", inPlace, "installed cable", " on the same ports, as cables.csv marks")
	c.add("Move", reracked, "device", ", to another rack or unit")
	c.add("Refit", review.LinksResped, "moved link", ", for another speed")
	c.add("Relabel", review.SwitchesRenamed, "switch", ", for a new name")
	c.add("Relabel", review.NodesRenamed, "server", ", for a new name")
	c.add("Relabel", review.PortsRenamed, "device", ", for new port names")
	c.add("Leave", review.LinksKept-inPlace, "installed cable", " in place")
	return c
}

func (c *work) add(verb string, n int, noun, rest string) {
	if n > 0 {
		c.Work = append(c.Work, task{verb, counted(n, noun) + rest})
	}
}

func (c *work) addSwitches(verb string, counts []change.SwitchCount, rest string) {
	for _, t := range counts {
		c.add(verb, t.Count, t.Network.Title()+" "+t.Role.Noun(), " ("+t.Model+")"+rest)
	}
}
