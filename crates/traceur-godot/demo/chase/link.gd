class_name ReachLink
extends NavigationLink3D
## A link with the inputs that cross it, from rest at its start. [ReachLinks] makes them.

const BUTTONS: PackedStringArray = [
	"jump", "sprint", "crouch", "climb", "grab", "drop", "spin", "grapple", "use"
]

## The hardest move that it needs.
var move: StringName
## The seconds from rest to rest.
var duration: float
var steps: Array[Step] = []


## Gives a character the input of a tick, counted from 0. Past the last, it lets go and gives false.
func steer(character: TraceurCharacter, tick: int) -> bool:
	for step: Step in steps:
		if tick < step.ticks:
			step.give(character, global_basis)
			return true
		tick -= step.ticks
	Step.new().give(character, global_basis)
	return false


class Step:
	var ticks: int
	var movement: Vector3
	var look: Vector3
	var buttons: Array[String] = []

	func give(character: TraceurCharacter, axes: Basis) -> void:
		character.movement = axes * movement
		character.look = axes * look
		for button: String in BUTTONS:
			character.set_button(button, button in buttons)
