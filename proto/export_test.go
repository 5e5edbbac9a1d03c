package proto

var (
	AddSlot  = (*SlotSet).add
	AllLooks = (*Extras).allLooks
)
