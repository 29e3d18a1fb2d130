package nos_test

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gpufabric/terraform-provider-fabric/internal/output/nos"
)

// modalSwitch runs commands as a CLI with modes does. It refuses what such a
// switch would, and also whatever leaves it unsafe, even for one command.
type modalSwitch struct {
	os nos.OS
	// lines is the running config: each line after the modes that hold it, with
	// tabs between. A mode is a line too.
	lines map[string]bool
	mode  []string
	// asking is set while Comware waits for a y.
	asking bool
	// strayed is set if it may run another config than the commands were made from.
	strayed bool
	// refused is set once Comware has kept a port in its VPN instance.
	refused bool
}

var (
	entersMode = regexp.MustCompile(`^(interface \S+$|vlan |(router )?bgp \d|address-family |acl |ipv?6? access-list |route-map \S+ permit|route-policy |` +
		`ip vpn-instance |vrf (instance |context )|member vni |neighbor \S+$)`)
	// setting matches the start of a line that replaces another with that start.
	setting = regexp.MustCompile(`^(balance|sysname|hostname|description|mtu|(bgp )?router-id|maximum-paths|apply ip-address next-hop|` +
		`neighbor \S+ (description|(interface )?remote-as)|ipv?6?( port)? (access-group|traffic-filter)|packet-filter( ipv6)? name|priority-flow-control dot1p \d headroom) `)
	// numbered matches the start of a line that is refused while another has it.
	numbered    = regexp.MustCompile(`^(rule \d+|\d+|peer \S+ as-number|(router )?bgp) \b`)
	portAddress = regexp.MustCompile(`^interface ([^\t]+)\tipv?6? address ([\da-f.:]+)[/ ]`)
	binding     = regexp.MustCompile(`^interface ([^\t]+)\t.*(?:access-group|traffic-filter|packet-filter.* name) (\S+) in`)
	filterName  = regexp.MustCompile(`^(?:acl .*name|ipv?6? access-list) (\S+)$`)
	vrfBinding  = regexp.MustCompile(`^(ip binding vpn-instance|vrf( member)?) \S+$`)
	asks        = regexp.MustCompile(`^(default$|using |port link-mode |undo bgp \d)`)
	// leftOn matches what changes may leave behind, since other config may need it.
	leftOn = regexp.MustCompile(`^(feature |nv overlay evpn|ip routing( ipv6 interfaces)?$|ipv6 unicast-routing|ipv?6? forwarding)`)
)

func loadModal(os nos.OS, config string) *modalSwitch {
	s := &modalSwitch{os: os, lines: map[string]bool{}}
	var open []string
	var indents []int
	for line := range strings.Lines(config) {
		text := strings.TrimSpace(line)
		if line == "#\n" {
			open, indents = nil, nil
		}
		if text == "" || text[0] == '!' || text == "#" || text == "return" || text == "end" || strings.HasPrefix(text, "exit") {
			continue
		}
		indent := strings.Index(line, text)
		for len(open) > 0 && indents[len(open)-1] >= indent {
			open, indents = open[:len(open)-1], indents[:len(open)-1]
		}
		open, indents = append(open, text), append(indents, indent)
		s.lines[strings.Join(open, "\t")] = true
	}
	return s
}

func (s *modalSwitch) path(text string) string {
	return strings.Join(append(slices.Clip(s.mode), text), "\t")
}

func (s *modalSwitch) has(start string) bool {
	for line := range s.lines {
		if strings.HasPrefix(line, start) {
			return true
		}
	}
	return false
}

// remove deletes the lines that start with these words, and all in their modes.
func (s *modalSwitch) remove(start string) (found bool) {
	for line := range s.lines {
		if line == start || strings.HasPrefix(line, start+" ") || strings.HasPrefix(line, start+"\t") {
			found = true
			delete(s.lines, line)
		}
	}
	return found
}

func (s *modalSwitch) run(command string) error {
	words := strings.Fields(command)
	negated := words[0] == "no" || words[0] == "undo"
	if s.asking != (command == "y") {
		return errors.New("a question and its answer do not pair up")
	}
	s.asking = s.os == nos.Comware && asks.MatchString(command)
	if words[0] == "using" {
		// The port's view goes with the port.
		defer func() { s.mode = nil }()
	}
	switch {
	case command == "y":
	case (command == "exit" || command == "quit") && len(s.mode) == 0:
		return errors.New("it leaves the top mode")
	case command[0] == '!', slices.Contains([]string{"system-view", "configure session", "configure terminal"}, command):
	case command == "exit" || command == "quit":
		s.mode = s.mode[:len(s.mode)-1]
	case command == "commit" || command == "end" || command == "return":
		if len(s.mode) > 0 {
			return errors.New("it ends within a mode")
		}
	case command == "default":
		s.remove(s.mode[0])
	case strings.HasPrefix(command, "default interface "):
		s.remove(strings.TrimPrefix(command, "default "))
	case words[0] == "using" && s.os == nos.Comware && strings.Contains(s.mode[0], ":"):
		return s.join()
	case slices.Contains([]string{"no switchport", "no shutdown", "undo shutdown", "undo policy vpn-target"}, command), strings.HasPrefix(command, "no bgp ") && !s.lines[s.path(command[3:])]:
		delete(s.lines, s.path(words[1]))
		s.lines[s.path(command)] = true
	case negated:
		return s.undo(words[1:])
	default:
		return s.add(command)
	}
	return nil
}

// join undoes a split on Comware, from within its first lane.
func (s *modalSwitch) join() error {
	_, number, _ := strings.Cut(strings.TrimSuffix(s.mode[0], ":1"), "1/0/")
	s.remove(s.mode[0])
	for line := range s.lines {
		if port, _, split := strings.Cut(line, "\tusing "); split && strings.HasSuffix(port, "1/0/"+number) {
			s.remove(port)
			return nil
		}
	}
	return errors.New("the port is not split")
}

func (s *modalSwitch) undo(words []string) error {
	// Comware unbinds a filter in case the next has not replaced it.
	if !s.remove(s.path(strings.Join(words, " "))) && !s.strayed && words[0] != "packet-filter" {
		return errors.New("there is nothing to remove")
	}
	if words[0] == "ip" && words[1] == "binding" {
		s.remove(s.path("ip address"))
	}
	// A peer takes all its settings with it, in every address family.
	if (words[0] == "peer" || words[0] == "neighbor") && len(s.mode) == 1 && (len(words) == 2 || words[2] == "interface") {
		maps.DeleteFunc(s.lines, func(line string, _ bool) bool { return strings.Contains(line, "\t"+words[0]+" "+words[1]+" ") })
	}
	return nil
}

func (s *modalSwitch) add(command string) error {
	path := s.path(command)
	inPort := len(s.mode) > 0 && strings.HasPrefix(s.mode[0], "interface ")
	if inPort && vrfBinding.MatchString(command) && !s.lines[path] {
		if s.os == nos.Comware && s.has(s.path("ip binding ")) {
			s.refused = true
			return nil
		}
		s.remove(s.path("vrf"))
		s.remove(s.path("ip address"))
		if s.os == nos.NXOS {
			s.remove(s.path("ip access-group"))
		}
	}
	if strings.HasPrefix(command, "using ") {
		s.remove(s.path("shutdown")) // The whole port is gone.
	}
	if command == "shutdown" {
		s.remove(s.path("no shutdown"))
		s.remove(s.path("undo shutdown"))
	}
	if start := numbered.FindString(command); start != "" && !s.lines[path] && (len(s.mode) == 0 || start != "bgp ") && s.remove(s.path(strings.TrimSpace(start))) {
		return errors.New("that number is taken")
	}
	if start := setting.FindString(command); start != "" && !strings.HasPrefix(command, "balance as-path") {
		relaxed := s.lines[s.path("balance as-path-relax ebgp")]
		s.remove(s.path(strings.TrimSpace(start)))
		if relaxed {
			s.lines[s.path("balance as-path-relax ebgp")] = true
		}
	}
	if strings.HasPrefix(command, "port link-mode") {
		s.remove(s.mode[0])
		s.lines[s.mode[0]] = true
	}
	s.lines[path] = true
	if entersMode.MatchString(command) && (s.os == nos.NXOS || !strings.HasPrefix(command, "neighbor")) || !inPort && vrfBinding.MatchString(command) {
		s.mode = append(s.mode, command)
	}
	return nil
}

// portStates gives the ports that have an address and those that have a filter.
func (s *modalSwitch) portStates() (addressed, filtered map[string]bool, err error) {
	addressed, filtered = map[string]bool{}, map[string]bool{}
	addresses, defined, bound := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for line := range s.lines {
		if !strings.Contains(line, " address ") && !strings.Contains(line, "ten") && !strings.Contains(line, "-open") && !strings.Contains(line, "no-ipv6") {
			continue // The patterns are slow.
		}
		if m := portAddress.FindStringSubmatch(line); m != nil {
			if addresses[m[2]] {
				return nil, nil, fmt.Errorf("two ports have %s", m[2])
			}
			addressed[m[1]], addresses[m[2]] = true, true
		} else if m := binding.FindStringSubmatch(line); m != nil {
			filtered[m[1]], bound[m[2]] = true, true
		} else if m := filterName.FindStringSubmatch(line); m != nil {
			defined[m[1]] = true
		}
	}
	for name := range bound {
		if !defined[name] {
			return nil, nil, fmt.Errorf("a port has the filter %s, which does not exist", name)
		}
	}
	return addressed, filtered, nil
}

// config lists the running config, without the empty modes of FRR and of ports, and
// without the ports that have left the fabric.
func (s *modalSwitch) config(fresh *modalSwitch) []string {
	lines := slices.Sorted(maps.Keys(s.lines))
	return slices.DeleteFunc(lines, func(line string) bool {
		if port, shut := strings.CutSuffix(line, "\tshutdown"); shut && !fresh.lines[port] {
			return true
		}
		return !fresh.lines[line] && (leftOn.MatchString(line) || strings.HasPrefix(line, "interface ") && !strings.Contains(line, "\t") && !strings.Contains(line, "breakout"))
	})
}

func runModal(os nos.OS, before, changes, after string) (got, want []string, err error) {
	s, fresh := loadModal(os, before), loadModal(os, after)
	_, wasFiltered, _ := s.portStates()
	_, endsFiltered, _ := fresh.portStates()
	wasAddressed, _, _ := s.portStates()
	for line := range strings.Lines(changes) {
		if err := s.run(strings.TrimSpace(line)); err != nil {
			return nil, nil, fmt.Errorf("%q: %w", line, err)
		}
		addressed, filtered, err := s.portStates()
		if err != nil {
			return nil, nil, fmt.Errorf("after %q: %w", line, err)
		}
		for port := range addressed {
			if endsFiltered[port] && !filtered[port] && (wasFiltered[port] || !wasAddressed[port]) {
				return nil, nil, fmt.Errorf("after %q, %s routes without a filter", line, port)
			}
		}
	}
	for line := range loadModal(os, before).lines {
		left := strings.HasSuffix(line, "shutdown") && strings.Contains(line, "/")
		if port, _, _ := strings.Cut(line, "\t"); left && !fresh.lines[port] && s.lines[port] && !s.lines[port+"\tshutdown"] {
			return nil, nil, fmt.Errorf("%s has left the fabric, and is not shut", port)
		}
	}
	return s.config(fresh), fresh.config(fresh), nil
}
