package admin

import (
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

func (c Config) listClients(w http.ResponseWriter, r *http.Request) {
	type entry struct {
		ID       uint64     `json:"id"`
		Room     string     `json:"room"`
		Name     string     `json:"name"`
		Identity string     `json:"identity,omitzero"`
		Addr     netip.Addr `json:"addr,omitzero"`
		Role     string     `json:"role"`
		Since    time.Time  `json:"since"`
	}
	room, list := r.FormValue("room"), []entry{}
	for _, client := range c.Hub.Clients() {
		if room == "" || client.Room == room {
			list = append(list, entry{client.ID, client.Room, client.Name, client.Identity.ID, client.Addr, client.Role.String(), client.Since.UTC().Truncate(time.Second)})
		}
	}
	writeJSON(w, list)
}

func (c Config) kick(w http.ResponseWriter, r *http.Request) {
	id, err := strconv.ParseUint(r.FormValue("id"), 10, 64)
	switch {
	case err != nil:
		http.Error(w, "give the id of a client that /clients lists", http.StatusBadRequest)
	case !c.Hub.Kick(id, proto.Kicked):
		http.Error(w, "no client has that id", http.StatusNotFound)
	default:
		c.Logger.Info("kicked a client", "id", id, "by", r.RemoteAddr)
		fmt.Fprintln(w, "kicked")
	}
}
