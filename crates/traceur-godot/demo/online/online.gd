extends Node3D
## Two players on one machine. Start one with `-- --host`, and then one with no argument.
##
## With `--bot` each runs the course by itself. The server then knocks its guest back, who says what
## it saw, and both quit.

const ADDRESS: String = "127.0.0.1"
const PORT: int = 47_600
const BUTTONS: Array[StringName] = [&"jump", &"sprint", &"crouch", &"climb", &"grab"]
## In a guest's ticks: when a bot stops, when it is knocked back, and when it has seen enough.
const BOT_TICKS: Array[int] = [300, 360, 480]

@export var runner: PackedScene

var _arguments: PackedStringArray = OS.get_cmdline_user_args()
var _own: Runner
var _other: Runner
var _guest_ticks: int = 0
var _clean_corrections: int = 0
var _other_clips: Dictionary[StringName, bool] = {}

@onready var _camera: TraceurCamera = $Camera
@onready var _hud: Label = $Hud


func _ready() -> void:
	var link: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
	var port: int = int(OS.get_environment("PORT")) if OS.has_environment("PORT") else PORT
	var hosts: bool = "--host" in _arguments
	link.set_bind_ip(ADDRESS)
	if (link.create_server(port, 1) if hosts else link.create_client(ADDRESS, port)) != OK:
		get_tree().quit(1)
		return
	multiplayer.multiplayer_peer = link
	multiplayer.peer_connected.connect(_start)
	multiplayer.peer_disconnected.connect(get_tree().quit.unbind(1))
	_hud.text = "Waiting for the other player"
	print("listening" if hosts else "joining")


func _start(other: int) -> void:
	_own = _add_runner(multiplayer.get_unique_id())
	_other = _add_runner(other)
	_camera.character = _own
	var guest: Runner = _other if multiplayer.is_server() else _own
	guest.ticked.connect(_count_tick.bind(guest).unbind(1))


func _add_runner(peer: int) -> Runner:
	var added: Runner = runner.instantiate()
	# The same name on both machines, for its calls to find it by.
	added.name = "Host" if peer == 1 else "Guest"
	added.peer = peer
	added.position.x = 0.0 if peer == 1 else 2.0
	add_child(added)
	return added


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	for button: StringName in BUTTONS:
		if _own and event.is_action(button):
			_own.set_button(button, event.is_pressed())


func _physics_process(_delta: float) -> void:
	if not _own:
		return
	var stick: Vector2 = Input.get_vector(&"left", &"right", &"forward", &"back")
	if "--bot" in _arguments:
		stick = Vector2.UP * float(_guest_ticks < BOT_TICKS[0])
		_own.hold_jump = _own.probe_vault().allowed
		_other_clips[(_other.get_node("Figure") as TraceurFigure).get_clip()] = true
	_own.movement = _camera.get_movement(stick)
	var score: String = "Guest: %d corrections in %d ticks" % [_own.corrections, _own.confirmed]
	_hud.text = "Host" if multiplayer.is_server() else score


func _count_tick(guest: Runner) -> void:
	_guest_ticks += 1
	if "--bot" not in _arguments:
		return
	if _guest_ticks == BOT_TICKS[1]:
		_clean_corrections = guest.corrections
		if multiplayer.is_server():
			guest.knock_back.call_deferred(Vector3(0, 3, 2))
	elif _guest_ticks == BOT_TICKS[2] and not multiplayer.is_server():
		print("corrections on a clean link: %d" % _clean_corrections)
		print("corrections for a knock: %d" % (guest.corrections - _clean_corrections))
		print("ticks confirmed: %d; height: %.1f" % [guest.confirmed, guest.position.y])
		print("the host's clips: %s" % " ".join(_other_clips.keys()))
		multiplayer.multiplayer_peer.close.call_deferred()
		set_physics_process(false)
		get_tree().quit()
