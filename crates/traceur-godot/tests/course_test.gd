extends TestCase
## Stairs, a vault, a ledge, a lift and a crate. What is pressed on the static part is written as a
## scene for `traceur run`, whose path must be the same.

const FENCE: float = 10.5
const LEDGE: float = 14.0
const LIFT: Vector3 = Vector3(19.5, 2.7, 0)
const CRATE: Vector3 = Vector3(24, 4.8, 0)
## Where the static part ends.
const HANDOVER: float = 16.0
const LONGEST_SECONDS: int = 60


## Each from its least corner.
func _blocks() -> Array[AABB]:
	var blocks: Array[AABB] = [
		AABB(Vector3(-5, -1, -9), Vector3(45, 1, 18)),
		AABB(Vector3(FENCE, 0, -4), Vector3(0.3, 0.8, 8)),
		AABB(Vector3(LEDGE, 0, -4), Vector3(4, 2.8, 8)),
		AABB(Vector3(21, 0, -4), Vector3(19, 4.8, 8)),
	]
	for step: int in 6:
		blocks.append(
			AABB(Vector3(2 + 0.28 * step, 0.18 * step, -4), Vector3(3 - 0.28 * step, 0.18, 8))
		)
	return blocks


func _toml(vector: Vector3) -> String:
	return "[%.4f, %.4f, %.4f]" % [vector.x, vector.y, vector.z]


## The path of the real `traceur run` through the same blocks.
func _reference(steps: PackedStringArray, speed: float) -> PackedVector3Array:
	var scene: String = "tick_rate = %d\ngravity = [0, -9.8, 0]\n" % Engine.physics_ticks_per_second
	scene += '[tuning]\nwalk.speed = %s\nmoves = ["vault", "mantle", "hang"]\n' % speed
	for block: AABB in _blocks():
		var measures: Array[String] = [_toml(block.get_center()), _toml(block.size)]
		scene += '[[solid]]\nshape = "box"\ncenter = %s\nsize = %s\n' % measures
	scene += "[[character]]\nposition = [0, 0, 0]\nscript = [\n%s]\n" % ",\n".join(steps)
	var file: String = ProjectSettings.globalize_path("user://course.toml")
	FileAccess.open(file, FileAccess.WRITE).store_string(scene)
	var output: Array = []
	var arguments: PackedStringArray = ["run", file, "--trace", file + ".jsonl"]
	var status: int = OS.execute(OS.get_environment("TRACEUR"), arguments, output, true)
	check(status == 0, "$TRACEUR run gave %d: %s" % [status, output])
	var path: PackedVector3Array = []
	for line: String in FileAccess.get_file_as_string(file + ".jsonl").split("\n", false):
		var at: Array[float] = []
		var listed: Array = JSON.parse_string(line)["position"]
		at.assign(listed)
		path.append(Vector3(at[0], at[1], at[2]))
	return path


## Plays up to the top of the ledge, and gives the greatest distance from the reference.
func _play_static_part(hero: TraceurCharacter, heading: Vector3) -> float:
	var steps: PackedStringArray = []
	var path: PackedVector3Array = []
	hero.movement = heading
	for tick: int in LONGEST_SECONDS * Engine.physics_ticks_per_second:
		var x: float = hero.position.x
		hero.hold_jump = (x > FENCE - 0.6 and x < FENCE) or (x > LEDGE - 0.6 and x < LEDGE)
		var held: String = '"jump"' if hero.hold_jump else ""
		steps.append("{ ticks = 1, move = %s, hold = [%s] }" % [_toml(heading), held])
		await hero.ticked
		path.append(hero.position)
		if hero.position.x > HANDOVER:
			break
	var reference: PackedVector3Array = _reference(steps, hero.tuning.walk_speed)
	check_equal(reference.size(), path.size(), "the reference's length")
	var worst: float = 0.0
	for tick: int in mini(path.size(), reference.size()):
		worst = maxf(worst, path[tick].distance_to(reference[tick]))
	return worst


func _play_moving_part(hero: TraceurCharacter, lift: Node3D, crate: Node3D) -> void:
	hero.tuning.walk_speed = 2.0
	hero.movement = (LIFT - hero.position).slide(Vector3.UP).normalized()
	await seconds(1.75)
	hero.movement = Vector3.ZERO
	var rise: Tween = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	rise.tween_property(lift, ^"position:y", LIFT.y + 2.0, 1.0)
	await seconds(1.2)
	check_equal(hero.get_support(), lift, "the support")
	check_stands_at(hero, 4.8, "the raised lift")
	hero.movement = Vector3.RIGHT
	await seconds(3.5)
	check(crate.position.x > CRATE.x + 1.0, "the crate is at %s" % crate.position)


func test_the_course_is_run_and_its_static_part_matches_the_command_line() -> void:
	var worst: float = 0.0
	for rate: int in [30, 60, 144]:
		for speed: float in [0.5, 2.0, 4.0, 7.0]:
			await set_tick_rate(rate)
			for block: AABB in _blocks():
				add_box(block.size, block.get_center())
			var lift: CollisionObject3D = add_box(Vector3(3, 0.2, 3), LIFT, AnimatableBody3D.new())
			var crate: RigidBody3D = add_crate(CRATE, 25.0)
			var hero: TraceurCharacter = add_hero()
			hero.tuning.walk_speed = speed
			# At speed it would run up to the ledge, and never hang.
			hero.tuning.moves_wall_run = false
			var steps: Array[Array] = record(hero.stepped)
			var moves: Array[Array] = record(hero.move_started)
			var gap: float = await _play_static_part(hero, Vector3(1, 0, 0.1))
			var what: String = "at %s m/s and %d Hz" % [speed, rate]
			check_near(gap, 0.0, MILLIMETRE, "the distance from `traceur run` " + what)
			var names: Array = moves.map(func(started: Array) -> StringName: return started[0])
			check_equal(names, [&"vault", &"hang", &"mantle"], "the moves " + what)
			check_equal(steps.size(), 6, "the steps " + what)
			await _play_moving_part(hero, lift, crate)
			worst = maxf(worst, gap)
			clear()
	print("The path is within %.4f mm of `traceur run`." % (worst * 1000.0))
