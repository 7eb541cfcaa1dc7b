class_name ReachLinks
extends Node3D
## Makes a [ReachLink] child for each link in a file from `traceur reach`.
##
## Give it the transform of the level that was explored, which may be moved or turned about +Y.

## The reach-links.json to read on entering the tree, if any.
@export_file("*.json") var file: String
## Only links with one of these as their `move` are made. With none, all are.
@export var moves: PackedStringArray


func _ready() -> void:
	if not file.is_empty():
		read(file)


## Replaces the links with those of a file. A bad file is logged, and changes nothing.
func read(path: String) -> Error:
	if not FileAccess.file_exists(path):
		return _refuse(path, "there is no such file", ERR_FILE_NOT_FOUND)
	var json: JSON = JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK:
		return _refuse(path, "it is not JSON: " + json.get_error_message(), ERR_PARSE_ERROR)
	if json.data is not Array:
		return _refuse(path, "it is not a list of links", ERR_INVALID_DATA)
	var entries: Array = json.data
	for index: int in entries.size():
		var fault: String = _link_fault(entries[index])
		if not fault.is_empty():
			return _refuse(path, "link %d: %s" % [index, fault], ERR_INVALID_DATA)
	clear()
	for entry: Dictionary in entries:
		if moves.is_empty() or entry["move"] in moves:
			add_child(_to_link(entry))
	return OK


func clear() -> void:
	for child: Node in get_children():
		if child is ReachLink:
			remove_child(child)
			child.queue_free()


func _refuse(path: String, fault: String, error: Error) -> Error:
	push_error("%s: %s. Write it with `traceur reach LEVEL --out DIR`." % [path, fault])
	return error


static func _to_link(entry: Dictionary) -> ReachLink:
	var link: ReachLink = ReachLink.new()
	link.start_position = _to_vector(entry["start"])
	link.end_position = _to_vector(entry["end"])
	# Whatever the file says, its inputs cross one way only.
	link.bidirectional = false
	var cost: float = entry["cost"]
	var length: float = link.start_position.distance_to(link.end_position)
	# Godot charges enter_cost + travel_cost * length, and neither may be negative.
	link.enter_cost = maxf(cost - length, 0.0)
	link.travel_cost = cost / length if cost < length else 1.0
	link.move = entry["move"]
	link.duration = entry["duration"]
	for input: Dictionary in entry["inputs"]:
		var step: ReachLink.Step = ReachLink.Step.new()
		var ticks: float = input["ticks"]
		var held: Array = input.get("hold", [])
		step.ticks = int(ticks)
		step.movement = _to_vector(input.get("move", [0, 0, 0]))
		step.look = _to_vector(input.get("look", [0, 0, 0]))
		step.buttons.assign(held)
		link.steps.append(step)
	return link


static func _to_vector(value: Variant) -> Vector3:
	var numbers: Array = value
	var parts: PackedFloat32Array = PackedFloat32Array(numbers)
	return Vector3(parts[0], parts[1], parts[2])


## What is wrong with a link, or nothing.
static func _link_fault(value: Variant) -> String:
	if value is not Dictionary:
		return "it is not an object"
	var entry: Dictionary = value
	for key: String in ["start", "end"]:
		if not _is_vector(entry.get(key)):
			return "`%s` must be three numbers" % key
	for key: String in ["cost", "duration"]:
		if not _is_number(entry.get(key)) or entry[key] <= 0.0:
			return "`%s` must be a number above 0" % key
	if entry.get("move") is not String:
		return "`move` must be a name"
	if entry.get("inputs") is not Array or entry["inputs"] == []:
		return "`inputs` must be a list of steps"
	var duration: float = entry["duration"]
	var inputs: Array = entry["inputs"]
	return _inputs_fault(inputs, duration)


static func _inputs_fault(inputs: Array, duration: float) -> String:
	var ticks: float = 0.0
	for index: int in inputs.size():
		var fault: String = _step_fault(inputs[index])
		if not fault.is_empty():
			return "step %d: %s" % [index, fault]
		ticks += inputs[index]["ticks"]
	# At another tick rate than they were made for, the presses come at the wrong places.
	var rate: int = Engine.physics_ticks_per_second
	if roundf(duration * rate) != ticks:
		return "its inputs are for %.0f ticks a second, not %d" % [ticks / duration, rate]
	return ""


static func _step_fault(value: Variant) -> String:
	if value is not Dictionary:
		return "it is not an object"
	var input: Dictionary = value
	var ticks: float = input["ticks"] if _is_number(input.get("ticks")) else 0.0
	if ticks < 1.0 or ticks != floorf(ticks):
		return "`ticks` must be a whole number above 0"
	for key: String in ["move", "look"]:
		if key in input and not _is_vector(input[key]):
			return "`%s` must be three numbers" % key
	if input.get("hold", []) is not Array:
		return "`hold` must be a list of buttons"
	for button: Variant in input.get("hold", []):
		if button is not String or button not in ReachLink.BUTTONS:
			return "`%s` is not a button" % [button]
	return ""


static func _is_vector(value: Variant) -> bool:
	var numbers: Array = value if value is Array else []
	return numbers.size() == 3 and numbers.all(_is_number)


static func _is_number(value: Variant) -> bool:
	var number: float = value if value is float else NAN
	return is_finite(number)
