extends Node3D
## Prints the cost of a character-tick beside that of move_and_slide, on the same scenes.
##
## Characters walk in circles, each in a yard of its own. The time runs from the start of the nodes'
## physics processing to its end, so it has the GDScript that steers each kind too.

const WARM_UP: int = 120
const MEASURED: int = 600
const ROUNDS: int = 5
const SPEED: float = 4.0
const YARD: float = 12.0

var _heroes: Array[TraceurCharacter] = []
var _sliders: Array[CharacterBody3D] = []
var _heading: Vector3 = Vector3.RIGHT
var _started: int = 0
var _times: Array[int] = []


class Stopwatch:
	extends Node
	signal stopped

	func _physics_process(_delta: float) -> void:
		stopped.emit()


func _ready() -> void:
	var stopwatch: Stopwatch = Stopwatch.new()
	stopwatch.process_physics_priority = 1_000_000
	stopwatch.stopped.connect(func() -> void: _times.append(Time.get_ticks_usec() - _started))
	add_child(stopwatch)
	var physics: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	print("%s: µs per character-tick and metres walked; the least of five" % physics)
	print("%-8s %10s %18s %18s" % ["ground", "characters", "move_and_slide", "Traceur"])
	# The sliders come first, since the add-on goes on reading the scene once it has started.
	var rows: Dictionary[String, String] = {}
	for traceur: bool in [false, true]:
		for ground: String in ["flat", "boxes", "mesh"]:
			for count: int in [1, 100]:
				var row: String = "%-8s %10d" % [ground, count]
				rows[row] = rows.get(row, row) + await _least(ground, count, traceur)
	print("\n".join(rows.values()))
	get_tree().quit()


func _physics_process(delta: float) -> void:
	_started = Time.get_ticks_usec()
	_heading = _heading.rotated(Vector3.UP, 1.2 * delta)
	for hero: TraceurCharacter in _heroes:
		hero.movement = _heading
	for slider: CharacterBody3D in _sliders:
		var fall: float = 0.0 if slider.is_on_floor() else slider.velocity.y - 9.8 * delta
		slider.velocity = _heading * SPEED + Vector3.UP * fall
		slider.move_and_slide()


## Other work on the machine only ever adds time.
func _least(ground: String, count: int, traceur: bool) -> String:
	var rounds: Array[Vector2] = []
	for turn: int in ROUNDS:
		rounds.append(await _measure(ground, count, traceur))
	rounds.sort()
	return " %11.1f (%2.0f m)" % [rounds[0].x, rounds[0].y]


## Gives the mean time, and the metres walked.
func _measure(ground: String, count: int, traceur: bool) -> Vector2:
	var level: Builder = Builder.new()
	add_child(level)
	var shapes: Dictionary[Vector3, Shape3D] = _yard(ground)
	for index: int in count:
		var middle: Vector3 = Vector3(index % 10, 0, floori(index / 10.0)) * YARD
		for offset: Vector3 in shapes:
			level.add_shape(shapes[offset], middle + offset)
		var start: Vector3 = middle + Vector3(0, 0.6, SPEED / 1.2)
		if traceur:
			_heroes.append(level.add_hero(start))
		else:
			_sliders.append(_add_slider(level, start))
	var first: Node3D = _heroes[0] as Node3D if traceur else _sliders[0]
	_heading = Vector3.RIGHT
	var walked: float = 0.0
	for tick: int in WARM_UP + MEASURED:
		if tick == WARM_UP:
			_times.clear()
			walked = 0.0
		var before: Vector3 = first.position
		await get_tree().physics_frame
		walked += first.position.distance_to(before)
	var total: int = _times.reduce(func(sum: int, time: int) -> int: return sum + time)
	_heroes.clear()
	_sliders.clear()
	level.free()
	return Vector2(float(total) / _times.size() / count, walked)


## Shapes by their places. The boxes are low enough for move_and_slide to ride over.
func _yard(ground: String) -> Dictionary[Vector3, Shape3D]:
	if ground == "mesh":
		var plane: PlaneMesh = PlaneMesh.new()
		plane.size = Vector2(YARD, YARD)
		plane.subdivide_width = 23
		plane.subdivide_depth = 23
		var faces: PackedVector3Array = plane.get_faces()
		for index: int in faces.size():
			faces[index].y = 0.3 * sin(faces[index].x) * cos(faces[index].z)
		var hills: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
		hills.set_faces(faces)
		return {Vector3.ZERO: hills}
	var shapes: Dictionary[Vector3, Shape3D] = {
		Vector3(0, -0.5, 0): Builder.box(Vector3(YARD, 1, YARD))
	}
	if ground == "boxes":
		for index: int in 16:
			var at: Vector3 = Vector3(SPEED / 1.2, 0.025, 0).rotated(Vector3.UP, TAU * index / 16.0)
			shapes[at] = Builder.box(Vector3(0.8, 0.05, 0.8))
	return shapes


func _add_slider(level: Builder, at: Vector3) -> CharacterBody3D:
	var capsule: CapsuleShape3D = CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	return level.add_shape(capsule, at + Vector3.UP * 0.9, CharacterBody3D.new()) as CharacterBody3D
