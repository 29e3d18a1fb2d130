package nos

import (
	"cmp"
	"slices"

	"github.com/gpufabric/terraform-provider-fabric/internal/base/prose"
	"github.com/gpufabric/terraform-provider-fabric/internal/model/graph"
	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos/view"
)

// Impact is what a switch's changes do to cables that stay where they are. A
// rollback does the same. Ports that come, go or get another cable don't count.
type Impact struct {
	// ResetPorts are the far ends of the ports that may stop for a moment: they
	// get another speed, VRF, address, MTU, lossless priority or way of balancing.
	ResetPorts []graph.Device
	// ResetsSessions is set if BGP sessions close and open again.
	ResetsSessions bool
	// Restart says why the whole switch stops forwarding. It is empty if it does not.
	Restart string
}

// Disruptive reports whether the switch should be drained for its changes.
func (i Impact) Disruptive() bool {
	return len(i.ResetPorts) > 0 || i.ResetsSessions || i.Restart != ""
}

// Impact is that of one of r.Switches. It is zero for a new switch.
func (r *Renderer) Impact(d graph.Device) Impact {
	old, running := r.running[d]
	if !running {
		return Impact{}
	}
	was, is := r.buffer(), r.buffer()
	defer r.buffers.Put(was)
	defer r.buffers.Put(is)
	before, after := r.previous.view(was, old), r.view(is, d)

	var impact Impact
	if r.system.Restart != nil {
		impact.Restart = r.system.Restart(before, after)
	}
	newSpeaker := before.ASN != after.ASN || before.RouterID != after.RouterID || before.EVPN != after.EVPN || before.Family() != after.Family()
	newQueues := pausedPriority(before) != pausedPriority(after) || before.Adaptive != after.Adaptive
	ports := before.PortsByName()
	for i := range after.Ports {
		p := &after.Ports[i]
		oldPort := ports[p.Name]
		if oldPort == nil || !r.sameDevice(oldPort.Far, p.Far) {
			continue
		}
		reset := before.Mode(oldPort) != after.Mode(p) || oldPort.Address != p.Address || oldPort.MTU != p.MTU || newQueues || oldPort.Rebinds || p.Rebinds
		if reset {
			impact.ResetPorts = append(impact.ResetPorts, p.Far)
		}
		if p.PeerASN != 0 && (reset || newSpeaker || oldPort.PeerASN != p.PeerASN) {
			impact.ResetsSessions = true
		}
	}
	slices.SortFunc(impact.ResetPorts, graph.Device.Compare)
	impact.ResetPorts = slices.Compact(impact.ResetPorts)
	return impact
}

// warnOfImpact names whom the changes hit.
func (r *Renderer) warnOfImpact() {
	var resetPorts, resetSessions, restarted, hostsReset, hostsRestarted []graph.Device
	var reason string
	for _, d := range r.Switches {
		impact := r.Impact(d)
		if impact.Restart != "" {
			restarted, reason = append(restarted, d), cmp.Or(reason, impact.Restart)
			for link := range r.plan.Fabric.On(d, graph.ToHosts) {
				hostsRestarted = append(hostsRestarted, link.A.Device)
			}
			continue
		}
		if len(impact.ResetPorts) > 0 {
			resetPorts, hostsReset = append(resetPorts, d), append(hostsReset, impact.ResetPorts...)
		}
		if impact.ResetsSessions {
			resetSessions = append(resetSessions, d)
		}
	}
	names := r.plan.Design.SomeRanges
	if len(restarted) > 0 {
		r.Findings.Warnf("forwarding_restarts", "The changes restart forwarding on %s\nEvery port of %s stops, because %s. Drain each switch first, one at a time.%s",
			prose.Count(len(restarted), "switch"), names(restarted), reason, r.hostsHit(hostsRestarted))
	}
	if len(resetPorts) > 0 {
		r.Findings.Warnf("ports_reset", "The changes reset ports on %s\nPorts of %s get another speed, VRF, address, MTU, lossless priority or way of balancing, and may stop for a moment.%s",
			prose.Count(len(resetPorts), "switch"), names(resetPorts), r.hostsHit(hostsReset))
	}
	if len(resetSessions) > 0 {
		r.Findings.Warnf("sessions_reset", "The changes reset BGP sessions on %s\nSessions of %s may close, and stay down until both ends have their changes. Drain each spine or core first.",
			prose.Count(len(resetSessions), "switch"), names(resetSessions))
	}
}

// warnOfMarks is for a retuning that resets no port, but that the hosts must follow.
func (r *Renderer) warnOfMarks() {
	was, is := r.previous.lossless, r.lossless
	if was == nil || is == nil || was.RoCEDSCP == is.RoCEDSCP && was.CNPDSCP == is.CNPDSCP || len(r.running) == 0 {
		return
	}
	r.Findings.Warnf("dscp_changed", "The changes give RoCE or its CNPs another DSCP\nUntil the switches and the hosts all have the new values, that traffic misses its queue and may be dropped.%s",
		r.hostsHit(slices.Collect(r.plan.Design.Nodes())))
}

// warnOfTwoEdits is for a retuning on top of another edit. One of them may have been
// pushed long ago, and a rollback that is meant for the other would undo it too.
func (r *Renderer) warnOfTwoEdits() {
	if len(r.running) == 0 || r.previous.options.Settings().Equal(r.options.Settings()) || r.options.Previous.Handle() == r.plan.Handle() {
		return
	}
	r.Findings.Warnf("rollback_undoes_both", "The rollbacks undo two edits\nThe routing differs from previous_routing, and the MTU, lossless or balancing from what it was. "+
		"A rollback undoes both, and so may give back access that you revoked. If the switches already have the routing, give fabric_bgp a new phase label, "+
		"and give the options that they run in previous_options. If they already have today's options, remove previous_options.")
}

func (r *Renderer) hostsHit(devices []graph.Device) string {
	hosts := slices.DeleteFunc(devices, func(d graph.Device) bool { return d.Role.IsSwitch() })
	if len(hosts) == 0 {
		return ""
	}
	slices.SortFunc(hosts, graph.Device.Compare)
	return " Stop the jobs on " + r.plan.Design.SomeRanges(slices.Compact(hosts)) + " before you run them."
}

// pausedPriority is the one that has PFC and buffers of its own, or 0.
func pausedPriority(s *view.Switch) int {
	if s.Lossless == nil {
		return 0
	}
	return s.Lossless.RoCEPriority
}

// sameDevice reports whether a device of the previous plan is one of today's.
func (r *Renderer) sameDevice(was, is graph.Device) bool {
	old, installed := r.match.Earlier(is)
	return installed && old == was
}
