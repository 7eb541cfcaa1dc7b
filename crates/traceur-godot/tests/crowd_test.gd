extends TestCase
## Characters among others.

const EDGE_OF_RANGE: String = "res://tests/edge_of_range.state"
const OWN_MOVE: String = "res://tests/own_move.state"


func test_a_fault_in_one_is_logged_once_and_stops_no_other() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	var lost: TraceurCharacter = add_hero(Vector3(0, 0, 5))
	lost.name = "Lost"
	await ticks(2)
	var sound: PackedByteArray = lost.save_state()
	# Saved in flight, within a tick of leaving the range of coordinates.
	check_equal(lost.load_state(FileAccess.get_file_as_bytes(EDGE_OF_RANGE)), OK, "loading")
	var ticked: Array[Array] = record(hero.ticked)
	await check_unhindered(hero, "the other's fault")
	check_equal(ticked.size(), 90, "the number of ticks")
	check_error(["Lost", "held still", "position"])
	lost.load_state(sound)
	await seconds(1)
	check_stands_at(lost, 0, "the floor")


func test_a_puppet_that_is_set_free_in_a_move_that_it_lacks_ends_that() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	await ticks(2)
	hero.tick_mode = TraceurCharacter.TICK_PUPPET
	# Saved by a game in Rust, in a move of its own.
	check_equal(hero.load_state(FileAccess.get_file_as_bytes(OWN_MOVE)), OK, "loading")
	await ticks(1)
	check_equal(hero.get_mode(), &"custom", "the puppet's mode")
	hero.tick_mode = TraceurCharacter.TICK_AUTOMATIC
	await seconds(2)
	check_stands_at(hero, 0, "the floor")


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
