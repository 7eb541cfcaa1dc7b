class_name Enemy
extends TraceurCharacter
## Chases a character over a navigation mesh, and crosses each [ReachLink] with its inputs.

## Sent when a link's inputs have been played. `miss` is the metres from its end.
signal crossed(link: ReachLink, miss: float)

## The inputs are blind, so it starts them only this near to the link's start, in metres,
const START_WITHIN: float = 0.02
## and slower than this, in metres a second.
const REST_SPEED: float = 0.1
## It slows down from this far off the start, in metres, so as not to overshoot.
const BRAKING_DISTANCE: float = 0.5
## The seconds after which it looks for a way again, if it is kept from the start.
const PATIENCE: float = 2.0
## It stops this near to its quarry, in metres.
const CATCH_DISTANCE: float = 1.0

@export var quarry: TraceurCharacter

var _link: ReachLink
var _waited: float = 0.0
## How many ticks of the link's inputs have been played.
var _played: int = 0

@onready var _agent: NavigationAgent3D = $Agent


func _ready() -> void:
	_agent.link_reached.connect(_on_link_reached)
	teleported.connect(_leave_link)


func _physics_process(delta: float) -> void:
	if not is_instance_valid(_link) or not _link.is_inside_tree():
		_leave_link()
		_chase()
	elif _played > 0 or _is_at_start():
		_cross()
	else:
		_line_up(delta)


func has_caught() -> bool:
	return global_position.distance_to(quarry.global_position) <= CATCH_DISTANCE


func _chase() -> void:
	# A quarry in the air may be nearest to a floor that it never lands on.
	if quarry.is_on_floor():
		_agent.target_position = quarry.global_position
	if has_caught() or _agent.is_navigation_finished():
		return
	var next: Vector3 = _agent.get_next_path_position()
	# Once a link is reached, the next position is its far end.
	if _link == null and not _agent.is_navigation_finished():
		movement = _level_way_to(next).normalized()


func _on_link_reached(details: Dictionary) -> void:
	if _link == null and details.get("owner") is ReachLink:
		_link = details["owner"]


func _is_at_start() -> bool:
	var way: Vector3 = _level_way_to(_link.get_global_start_position())
	return is_on_floor() and way.length() <= START_WITHIN and velocity.length() <= REST_SPEED


## A link's start may lie off the mesh, so this last stretch is walked straight.
func _line_up(delta: float) -> void:
	var way: Vector3 = _level_way_to(_link.get_global_start_position())
	movement = (way / BRAKING_DISTANCE).limit_length()
	_waited += delta
	if _waited > PATIENCE:
		_leave_link()


func _cross() -> void:
	var link: ReachLink = _link
	if link.steer(self, _played):
		_played += 1
		return
	_leave_link()
	crossed.emit(link, global_position.distance_to(link.get_global_end_position()))


func _leave_link() -> void:
	if _waited > 0.0 or _played > 0:
		# Setting the target drops the old path, which has gone on to the link's end.
		_agent.target_position = _agent.target_position
	_link = null
	_waited = 0.0
	_played = 0
	ReachLink.Step.new().give(self, Basis.IDENTITY)


func _level_way_to(point: Vector3) -> Vector3:
	return (point - global_position).slide(Vector3.UP)
