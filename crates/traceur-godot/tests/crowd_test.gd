extends TestCase
## Characters among others.

const OWN_MOVE: String = "res://tests/own_move.state"


func test_a_fault_in_one_is_logged_once_and_stops_no_other() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	var lost: TraceurCharacter = add_hero(Vector3(0, 0, 5))
	lost.name = "Lost"
	await ticks(2)
	var sound: PackedByteArray = lost.save_state()
	# Saved by a game in Rust, in a move of its own that this character lacks.
	var foreign: PackedByteArray = FileAccess.get_file_as_bytes(OWN_MOVE)
	# Only a puppet takes that, and cannot go on with it by itself.
	lost.tick_mode = TraceurCharacter.TICK_PUPPET
	check_equal(lost.load_state(foreign), OK, "loading")
	await ticks(1)
	lost.tick_mode = TraceurCharacter.TICK_AUTOMATIC
	var ticked: Array[Array] = record(hero.ticked)
	await check_unhindered(hero, "the other's fault")
	check_equal(ticked.size(), 90, "the number of ticks")
	check_error(["Lost", "held still", "move"])
	lost.load_state(sound)
	await seconds(1)
	check_stands_at(lost, 0, "the floor")


func test_rays_and_spheres_hit_other_characters_and_walls() -> void:
	add_floor()
	var wall: Node = add_wall(8)
	var hero: TraceurCharacter = add_hero()
	var target: TraceurCharacter = add_hero(Vector3(4, 0, 0))
	await ticks(3)
	var hit: Dictionary = hero.cast_sphere(Vector3(0, 1, 0), Vector3(10, 1, 0), 0)
	var point: Vector3 = hit["position"]
	var fraction: float = hit["fraction"]
	check_equal(hit["collider"], target, "what a ray hits")
	check_near(point.x, 4 - RADIUS, MILLIMETRE, "its place")
	check_near(fraction, 0.37, MILLIMETRE, "its fraction")
	var beside: Array[Vector3] = [Vector3(0, 1, 0.5), Vector3(10, 1, 0.5)]
	check_equal(hero.cast_sphere(beside[0], beside[1], 0)["collider"], wall, "what a miss hits")
	check_equal(hero.cast_sphere(beside[0], beside[1], 0.3)["collider"], target, "a sphere's hit")

	target.collision_layer = 2
	await ticks(1)
	check_equal(hero.cast_sphere(Vector3(0, 1, 0), Vector3(7, 1, 0), 0), {}, "a masked hit")
	check_equal(hero.cast_sphere(Vector3.ZERO, Vector3.ONE, -1), {}, "a bad sphere's hit")
	check_error(["radius"])
