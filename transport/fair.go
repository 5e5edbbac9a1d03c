package transport

import (
	"net/http"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/share"
)

// This file is how a hub takes rooms back when rooms or CPU run short. Its gate does
// the same for connections, and package share has the rule. The caller of each
// method holds h.mu.

var (
	errRooms      = Refusal{http.StatusServiceUnavailable, "too many rooms"}
	errOverloaded = Refusal{http.StatusServiceUnavailable, "the server is overloaded, and opens no new rooms for now"}
	errOveruse    = Refusal{http.StatusServiceUnavailable, "the server is overloaded, and your network is using most of it"}
)

// findRoomFor makes sure that one more room fits under the cap.
func (h *Hub) findRoomFor(groups []string) error {
	if len(h.rooms)-h.evicted < h.gate.Limits.Rooms {
		return nil
	}
	t, ok := h.roomSurveys.Get(h.roomHoldings).Choose(groups)
	if !ok {
		return errRooms
	}
	h.evictRoom(t.entry)
	return nil
}

// maxSwaps is how many rooms with players an overloaded host closes for newcomers
// between two sweeps. The verdict lags, so a burst of requests that never lead to
// play could otherwise close far more than the host needs. Newcomers from a network that
// holds over half of the host count apart, or they could use up the strangers' share by
// displacing each other.
const maxSwaps = 1

// settleTime is how long after a restore the hub takes no room back for want of CPU. The players'
// return is a burst of work, which says nothing of what the host can carry.
const settleTime = 5 * time.Second

func (h *Hub) settling() bool { return time.Duration(h.uptime.Load()) < h.settledAt }

// findCPUFor makes sure that the host has the time to run one more room.
func (h *Hub) findCPUFor(groups []string) error {
	if !h.gate.Overloaded() {
		return nil
	}
	if h.settling() {
		return errOverloaded
	}
	survey, swaps := h.cpuSurveys.Get(h.cpuHoldings), &h.swaps.others
	if survey.HoldsOverHalf(groups) {
		swaps = &h.swaps.majority
	}
	if *swaps >= maxSwaps {
		return errOverloaded
	}
	t, ok := survey.Choose(groups)
	if !ok {
		return errOverloaded
	}
	if t.Use() >= share.Held {
		*swaps++
	}
	h.evictRoom(t.entry)
	return nil
}

// mayGrow keeps a group that has over half of an overloaded host from adding to its
// running rooms at the cost of others, unless it may be resuming a seat.
func (h *Hub) mayGrow(m *entry, groups []string) error {
	if h.gate.Overloaded() && m.room != nil && m.room.Stats().Held == 0 &&
		slices.Contains(groups, h.cpuSurveys.Get(h.cpuHoldings).Hog()) {
		return errOveruse
	}
	return nil
}

// shedShare is about how much of a host is taken back in one loadWindow.
const shedShare = 0.1

// shed takes rooms back from a group that has over half of a host whose other
// players are being kept waiting. No pace can prevent that, since rooms that are
// open already may grow, or all start at once.
func (h *Hub) shed() {
	survey := h.cpuSurveys.Get(h.cpuHoldings)
	for freed := 0.0; freed < shedShare; {
		t, ok := survey.Surplus()
		if !ok {
			return
		}
		h.evictRoom(t.entry)
		freed += h.shareOfCPU(t.entry)
	}
}

func (h *Hub) evictRoom(m *entry) {
	m.evict()
	h.evicted++
	for _, member := range m.members {
		member.evict()
	}
	h.gate.Log.Info("evicted a room because the server is full", "room", m.name)
}

func (h *Hub) roomHoldings() []share.Holding[surveyedRoom] {
	return h.holdings(func(*entry) float64 { return 1 / float64(h.gate.Limits.Rooms) })
}

func (h *Hub) cpuHoldings() []share.Holding[surveyedRoom] { return h.holdings(h.shareOfCPU) }

// shareOfCPU is 0 for a room that does not tick, which there is no gain in closing.
func (h *Hub) shareOfCPU(m *entry) float64 {
	if m.room == nil || m.room.Stats().Players == 0 {
		return 0
	}
	return max(m.cores/h.allCores, 1/float64(h.gate.Limits.Rooms))
}

func (h *Hub) holdings(size func(*entry) float64) (all []share.Holding[surveyedRoom]) {
	for _, m := range h.rooms {
		if size := size(m); size > 0 {
			groups := m.members.groups()
			all = append(all, share.Holding[surveyedRoom]{Holder: surveyedRoom{m, groups}, Groups: groups, Size: size, Order: uint64(m.index)})
		}
	}
	return all
}
