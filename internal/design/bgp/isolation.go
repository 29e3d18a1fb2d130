package bgp

import "github.com/gpufabric/terraform-provider-fabric/internal/base/finding"

// VXLAN reports whether the plan has tenants, and keeps them apart with VRFs.
func (p *Plan) VXLAN() bool { return len(p.Options.Tenants) > 0 && p.Options.Isolation == VXLAN }

// isolation is empty without tenants.
func (p *Plan) isolation() Isolation {
	if len(p.Options.Tenants) == 0 {
		return ""
	}
	return p.Options.Isolation
}

// UnseenIsolation warns if the last apply kept tenants apart in a way that neither
// the baseline nor today's plan does. Changes between those two can't undo it.
func UnseenIsolation(baseline, applied, today *Plan) (list finding.List) {
	if was := applied.isolation(); was != "" && was != baseline.isolation() && was != today.isolation() {
		list.Warnf("phase_is_stale", "If you pushed the last apply, give phase a new label before you apply this plan\nIt had tenants with tenant_isolation %q, and previous_routing does not. "+
			"So the changes would leave that isolation on the switches, and nodes cut off. With a new label they start from the last apply.", was)
	}
	return list
}
