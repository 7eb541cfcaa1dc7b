class_name Player
extends TraceurCharacter
## Turns the keyboard and the mouse into a character's input.

## Radians for each pixel of mouse travel.
const MOUSE_SPEED: float = 0.003
const STEEPEST_PITCH: float = 1.4
const BUTTONS: Array[StringName] = [
	&"jump", &"sprint", &"crouch", &"climb", &"grab", &"drop", &"spin", &"grapple"
]

var _saved: PackedByteArray

@onready var _start: Vector3 = global_position
@onready var _arm: SpringArm3D = $Arm


func _ready() -> void:
	_arm.add_excluded_object(get_rid())


func _unhandled_input(event: InputEvent) -> void:
	# Events, unlike polling, keep a tap that is shorter than a frame.
	for button: StringName in BUTTONS:
		if event.is_action(button):
			set("hold_" + button, event.is_pressed())
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var pitch: float = _arm.rotation.x - motion.relative.y * MOUSE_SPEED
		_arm.rotation.x = clampf(pitch, -STEEPEST_PITCH, STEEPEST_PITCH)
		_arm.rotation.y -= motion.relative.x * MOUSE_SPEED
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event.is_action_pressed(&"restart"):
		teleport(_start)
	elif event.is_action_pressed(&"save"):
		_saved = save_state()
	elif event.is_action_pressed(&"load") and not _saved.is_empty():
		load_state(_saved)


func _physics_process(_delta: float) -> void:
	_arm.rotation.y += get_platform_turn()
	var stick: Vector2 = Input.get_vector(&"left", &"right", &"forward", &"back")
	movement = Vector3(stick.x, 0.0, stick.y).rotated(Vector3.UP, _arm.rotation.y)
	look = -_arm.basis.z if hold_grapple else Vector3.ZERO
	if global_position.y < -20.0:
		teleport(_start)


func _process(_delta: float) -> void:
	_arm.position = get_drawn_transform().origin + Vector3.UP * 1.5
