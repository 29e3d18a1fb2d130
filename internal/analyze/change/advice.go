package change

import (
	"fmt"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/analyze/explain"
	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/design"
)

// reshapes reports whether any input differs but the size.
func (r *Review) reshapes() bool {
	return slices.ContainsFunc(design.Edits(r.before, r.after), func(e design.Edit) bool { return !e.IsOfSize() })
}

// advice gives what is known of why cables move, and guesses nothing.
func (r *Review) advice() string {
	revisions := r.after.Revisions()
	added, unedited := len(revisions)-len(r.before.Revisions()), design.Edits(r.before, r.after) == nil
	switch hint := explain.GrowthHint(r.before, r.after); {
	case r.ByName:
		return "Devices are matched by name, as a design is discovered. If the later design is the site as it is, these cables have moved already. fabric_cabling's moves_csv lists them."
	case r.NodesShifted > 0:
		return fmt.Sprintf("A node is known by its name, and %s changed position. Keep the order of node_names: add names at the end, keep a placeholder for a node that has left, "+
			"and give a new node a name of its own.", prose.Count(r.NodesShifted, "name"))
	case r.siteAdvice() != "":
		return r.editsText()
	case r.entersAHall():
		return r.editsText() + " Each hall has its own storage and management leaves, which may call for more spines. design_for_nodes buys those early only for the halls that floor_csv lists."
	case hint != "" && !r.reshapes():
		return hint
	case added < 0:
		return "A fabric_expansion or fabric_as_built was taken out. If it is installed, put it back: a base of the same size has the same counts, but other cables."
	case added == 0 && unedited:
		return r.editsText()
	case unedited && revisions[len(revisions)-1].Expansion != nil:
		return "These moves come with the fabric_expansion that was added. Its explanation has the arithmetic."
	case unedited:
		return "These moves come with the fabric_as_built that was added. If it records what is done already, nobody need touch them."
	case r.before.IsExpanded():
		return r.editsText() + " To keep what is installed, restore them, and make the change in a new block after the last fabric_expansion." + afterUpgrade
	}
	return r.editsText() + " To keep the wiring, restore them. design_for_nodes avoids only the moves of growth." + afterUpgrade
}

const afterUpgrade = " If you edited none of them, a new release has corrected a default, and its changelog says how to keep a built fabric as it is."

// editsText lists the inputs that differ.
func (r *Review) editsText() string {
	const most = 8
	var texts []string
	for _, edit := range design.Edits(r.before, r.after) {
		texts = append(texts, edit.String())
	}
	if texts == nil {
		return "No argument differs. If a new release or catalogue has corrected a model, pass the saved design to keep the fabric as it is."
	}
	return "These inputs differ: " + prose.AndMore(texts, most) + "." + r.siteAdvice()
}

// siteAdvice is for the edits that look like growth, or like nothing, and yet lay a site out anew.
func (r *Review) siteAdvice() string {
	was, now := r.before.Site, r.after.Site
	switch {
	case was == nil || now == nil:
	case !was.Spec.Redundant && now.Spec.Redundant:
		return " A site is redundant by default, and this one was laid out without that. If it is built, set redundant = false in fabric_site."
	case was.LacksServiceRacks() && outgrowsItsServerRoom(was, now):
		return " This floor was laid out without service racks, so its servers stand ahead of the spines, and it kept no room for more. " +
			"If it is built, no edit adds a server without these moves. If it is not, list service racks in floor_csv, or set initial_servers to the most that you expect."
	case was.LacksServiceRacks() && now.Spec.Floor != nil && !now.LacksServiceRacks():
		return " The floor's first service rack takes the servers out of the network racks. To move no device, give the new racks the zone network in floor_csv."
	case r.lastSULeavesItsHall():
		return " The last SU goes to a hall that has racks for all of it. To move no device, list enough racks in its own hall ahead of the other halls' rows. " +
			"If its hall is full, add " + r.before.HoldingEntry() + " to placed, keep nodes as it was, and add the others with a fabric_expansion that has new_sus = true."
	}
	return ""
}
