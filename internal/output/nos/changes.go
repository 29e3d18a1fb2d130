package nos

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/finding"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/bgp"
	"github.com/gpufabric/terraform-provider-fabric/internal/design/match"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/stanza"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/view"
)

// setPrevious prepares to render the running switches as they were.
func (r *Renderer) setPrevious() error {
	if r.options.Previous == nil && r.options.PreviousSettings != nil {
		r.options.Previous, r.options.PreviousPlacement = r.plan, r.options.Placement
	}
	was := r.options.Previous
	if was == nil {
		return nil
	}
	if was.Fabric.Network != r.plan.Fabric.Network {
		return finding.Errorf("previous_routing", "this is the routing of the %s network, and routing that of the %s network. Take both from one fabric_bgp.",
			was.Fabric.Network, r.plan.Fabric.Network)
	}
	options := r.options
	options.Placement = options.PreviousPlacement
	if s := options.PreviousSettings; s != nil {
		options = options.With(*s)
		options.Release = r.options.Release
		if err := r.checkPreviousRelease(s.Release); err != nil {
			return err
		}
	}
	options.Switches, r.running = []string{}, map[graph.Device]graph.Device{}
	r.match = match.Of(was.Design, r.plan.Design)
	var replaced []graph.Device
	for _, d := range r.Switches {
		if old, found := r.match.Earlier(d); found && was.Fabric.Has(old) && r.system.RunsOn(was.Fabric.Model(old)) {
			r.running[d] = old
			options.Switches = append(options.Switches, was.Design.Name(old))
			if !was.Fabric.Model(old).SameHardware(r.plan.Fabric.Model(d)) {
				replaced = append(replaced, d)
			}
		} else {
			r.Added = append(r.Added, d)
		}
	}
	var err error
	if r.previous, err = prepare(was, options); err != nil {
		if refusal, ok := errors.AsType[*finding.Error](err); ok {
			if setting, _, _ := strings.Cut(refusal.Argument, "."); options.PreviousSettings != nil && slices.Contains([]string{"mtu", "lossless", "load_balancing"}, setting) {
				return finding.Errorf("previous_options."+refusal.Argument, "%s", refusal.Message)
			}
			return finding.Errorf("previous_routing", "it cannot have been loaded with these arguments, so there are no changes from it. Leave it out, and load the configs whole. Of %s: %s",
				refusal.Argument, refusal.Message)
		}
		return err
	}
	if r.system.Headroom && r.placement != nil && r.previous.placement == nil {
		r.Findings.Notef("previous_lengths_assumed", "The changes take the running configs to have PFC headroom for %d m cables. If those were made for a site, "+
			"have fabric_handover write the changes, with that site as previous_design.", assumedMetres)
	}
	r.noteOthers(replaced)
	r.warnOfImpact()
	r.warnOfMarks()
	r.warnOfTwoEdits()
	r.Findings = append(r.Findings, bgp.AccessChanges(was, r.plan)...)
	return nil
}

// checkPreviousRelease leaves the changes in today's spelling. A switch that has
// been upgraded has translated its config, and would refuse the old commands.
func (r *Renderer) checkPreviousRelease(release string) error {
	if release == r.options.Release || r.system.CheckRelease == nil {
		return nil
	}
	if release != "" {
		if refusal, ok := errors.AsType[*finding.Error](r.system.CheckRelease(release)); ok {
			return finding.Errorf("previous_options.os_release", "%s", refusal.Message)
		}
	}
	r.Findings.Notef("release_changed", "The switches had another os_release. The changes and rollbacks are spelt for today's, so upgrade each switch before you run them.")
	return nil
}

// noteOthers names the switches that changes do not serve, or may not.
func (r *Renderer) noteOthers(replaced []graph.Device) {
	if len(replaced) > 0 {
		r.Findings.Warnf("replaced_switches", "Some switches are of another model than in previous_routing. They are %s. Changes are for a switch that runs the old config, "+
			"so give each one that you replace its whole config instead.",
			r.plan.Design.SomeRanges(replaced))
	}
	if len(r.Added) > 0 {
		r.Findings.Notef("new_switches", "These switches are new, so they have no changes: %s. Load their configs whole.", r.plan.Design.SomeRanges(r.Added))
	}
	was := r.options.Previous
	var gone []graph.Device
	for d := range was.Fabric.Switches() {
		if _, found := r.match.Later(d); !found {
			gone = append(gone, d)
		}
	}
	if len(gone) > 0 {
		r.Findings.Notef("removed_switches", "These switches leave the fabric, so they have no changes: %s. Unplug them first.", was.Design.SomeRanges(gone))
	}
}

// ChangesExtension is the usual end of the name of a file of changes.
func (r *Renderer) ChangesExtension() string { return r.system.ChangesExtension }

// Changes is the commands that take one of r.Switches from Options.Previous to
// its config. It is empty for a switch that is new, or that stays as it is.
func (r *Renderer) Changes(d graph.Device) string {
	if old, running := r.running[d]; running {
		return r.step(r.previous, old, r, d)
	}
	return ""
}

// Rollback is the commands that undo Changes.
func (r *Renderer) Rollback(d graph.Device) string {
	if old, running := r.running[d]; running {
		return r.step(r, d, r.previous, old)
	}
	return ""
}

// step takes a switch from the config of one renderer to that of another. The
// switch may in fact run other tenants than the first has, so a leaf restates its own.
func (r *Renderer) step(from *Renderer, old graph.Device, to *Renderer, d graph.Device) string {
	was, is, meanwhile := r.buffer(), r.buffer(), r.buffer()
	defer r.buffers.Put(was)
	defer r.buffers.Put(is)
	defer r.buffers.Put(meanwhile)
	change := &view.ConfigChange{Before: from.view(was, old), After: to.view(is, d)}
	before, after := r.buildToCompare(was, change.Before), r.buildToCompare(is, change.After)
	isolates := change.Before.Isolates || change.After.Isolates
	change.Edits = stanza.Update(before, after)
	if isolates && !r.system.RoutesOnly {
		if open := to.view(meanwhile, d); openFilters(open) {
			between := r.buildToCompare(meanwhile, open)
			change.Edits = append(stanza.Update(before, between), stanza.Diff(between, after)...)
		}
	}
	// A port that was left behind in its old VRF has only the filters against it, so it moves before any is opened.
	if slices.ContainsFunc(change.After.Ports, func(p view.Port) bool { return p.Rebinds }) {
		rebound := r.buffer()
		defer r.buffers.Put(rebound)
		if s := from.view(rebound, old); rebindFiltered(s) {
			change.Edits = append(stanza.Update(before, r.buildToCompare(rebound, s)), change.Edits...)
		}
	}
	change.RunScript = !bytes.Equal(was.text, is.text) || isolates && r.system.RoutesOnly
	if len(change.Edits) == 0 && !change.RunScript {
		return ""
	}
	is.text = is.text[:0]
	r.system.Changes(&is.text, change)
	return string(is.text)
}

// buildToCompare gives the stanzas of a switch, and leaves its script in b.text.
func (r *Renderer) buildToCompare(b *buffer, s *view.Switch) stanza.Stanza {
	for i := range s.Ports {
		p := &s.Ports[i]
		p.Mode = s.Mode(p)
		p.SessionMode = fmt.Sprint(p.Mode, " ", p.PeerASN)
	}
	if r.hasScript(s) {
		r.system.Script(&b.text, s)
	}
	root := b.tree.NewRoot()
	r.system.Build(root, s)
	return root
}
