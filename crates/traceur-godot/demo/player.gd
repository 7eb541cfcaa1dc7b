class_name Player
extends TraceurCharacter
## Turns the keyboard and the mouse into a character's input.

const BUTTONS: Array[StringName] = [
	&"jump", &"sprint", &"crouch", &"climb", &"grab", &"use", &"drop", &"spin", &"grapple", &"dash"
]

## Whether the keys move it.
var is_steered: bool = true

var _saved: PackedByteArray

@onready var _start: Vector3 = global_position
@onready var _camera: TraceurCamera = $Camera
@onready var _body: Node3D = $Figure/Limbs


## Draws it as a model, in place of the mannequin.
func wear(model: Node3D) -> void:
	$Figure.free()
	add_child(model)
	_body = model


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
		return
	# Events, unlike polling, keep a tap that is shorter than a frame.
	for button: StringName in BUTTONS:
		if event.is_action(button):
			set_button(button, event.is_pressed())
	if event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event.is_action_pressed(&"view"):
		_camera.first_person = not _camera.first_person
		_body.visible = not _camera.first_person
	elif event.is_action_pressed(&"restart"):
		teleport(_start)
	elif event.is_action_pressed(&"save"):
		_saved = save_state()
	elif event.is_action_pressed(&"load") and not _saved.is_empty():
		load_state(_saved)


func _physics_process(_delta: float) -> void:
	if not is_steered:
		return
	movement = _camera.get_movement(Input.get_vector(&"left", &"right", &"forward", &"back"))
	look = _camera.look if hold_grapple or _camera.first_person else Vector3.ZERO
	if global_position.y < -20.0:
		teleport(_start)
