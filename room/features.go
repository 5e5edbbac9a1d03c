package room

type features uint32

const (
	canMap features = 1 << iota
	canResume
	canRespawn
	canCompact
	canRoom
	canWait
	canMove
	canEntity
	canGzip
)

func featuresOf(version int, observer bool) features {
	switch {
	case version == 0:
		return 0
	case observer:
		return canMap | canRespawn | canCompact | canMove | canEntity
	}
	return 2*canGzip - 1
}
