extends TestCase
## Water, ropes, ladders, sensors and surfaces.


func test_it_swims_and_drifts_with_the_current() -> void:
	var water: TraceurWater = TraceurWater.new()
	water.current = Vector3(1, 0, 0)
	add_box(Vector3(30, 10, 30), Vector3(0, -5, 0), water)
	var hero: TraceurCharacter = add_hero(Vector3.UP * 0.5)
	var entries: Array[Array] = record(hero.sensor_entered)
	await seconds(5.0)
	check_equal(hero.get_mode(), &"swim", "the mode")
	check_equal(entries, [[water]], "what it entered")
	check_near(hero.get_velocity().x, 1.0, 0.05, "the drift")


func test_a_rope_holds_as_many_as_it_may() -> void:
	var rope: TraceurRope = TraceurRope.new()
	rope.position = Vector3(0, 6, 0)
	add_child(rope)
	rope.length = 5.0
	var heroes: Array[TraceurCharacter] = [
		add_hero(Vector3(0.4, 0, 0)), add_hero(Vector3(-0.4, 0, 0))
	]
	var refusals: Array[Array] = record(heroes[1].refused)
	for hero: TraceurCharacter in heroes:
		hero.hold_grab = true
		await ticks(3)
	await seconds(1.0)
	check_equal(heroes[0].get_support(), rope, "what the first holds")
	check_equal(heroes[1].get_mode(), &"air", "the second's mode")
	var verdict: TraceurVerdict = refusals[0][1]
	check_equal([refusals[0][0], verdict.reason], [&"swing", &"occupied"], "the refusal")
	rope.capacity = 256
	check_error(["`capacity` is 256"])


func test_it_climbs_a_ladder_to_the_top() -> void:
	add_floor()
	add_box(Vector3(30, 5, 4), Vector3(17, 2.5, 0))
	var ladder: TraceurLadder = TraceurLadder.new()
	ladder.size.y = 5.0
	ladder.position.x = 1.95
	ladder.rotation.y = -PI / 2.0
	add_child(ladder)
	var hero: TraceurCharacter = add_hero()
	var moves: Array[Array] = record(hero.move_started)
	hero.movement = Vector3.RIGHT
	await seconds(6.0)
	check_equal(moves[0][0], &"ladder", "the first move")
	check_stands_at(hero, 5.0, "the top")


func test_a_thin_sensor_is_never_skipped() -> void:
	var sensor: CollisionObject3D = add_box(
		Vector3(0.01, 9, 9), Vector3(7, 0, 0), TraceurSensor.new()
	)
	var hero: TraceurCharacter = add_hero()
	var entries: Array[Array] = record(hero.sensor_entered)
	var exits: Array[Array] = record(hero.sensor_left)
	hero.launch(Vector3(300, 0, 0))
	await ticks(5)
	check_equal(entries + exits, [[sensor], [sensor]], "the crossings")


func test_a_surface_is_added_changed_and_removed() -> void:
	var ground: CollisionObject3D = add_floor()
	var hero: TraceurCharacter = add_hero()
	await ticks(3)
	var surface: TraceurSurface = TraceurSurface.new()
	surface.friction = 0.05
	surface.tag = -7
	ground.add_child(surface)
	await ticks(1)
	hero.movement = Vector3.RIGHT
	await seconds(0.5)
	check_near(hero.get_velocity().x, 1.0, 0.05, "the speed on ice")
	check_equal(hero.get_contacts()[0]["tag"], -7, "the contact's tag")
	check_equal(hero.get_contacts()[0]["collider"], ground, "the contact's body")
	surface.free()
	await seconds(0.2)
	check_near(hero.get_velocity().x, 4.0, 1e-3, "the speed once it has thawed")


func test_a_surface_is_one_way() -> void:
	add_floor()
	var surface: TraceurSurface = TraceurSurface.new()
	surface.one_way = true
	add_box(Vector3(4, 0.1, 4), Vector3(0, 0.85, 0)).add_child(surface)
	var hero: TraceurCharacter = add_hero()
	hero.hold_jump = true
	await seconds(1.5)
	check_stands_at(hero, 0.9, "the platform")
	hero.tap(&"drop")
	await seconds(1.0)
	check_stands_at(hero, 0.0, "the floor")


func test_a_surface_has_grips_or_forbids_climbing() -> void:
	add_floor()
	var surface: TraceurSurface = TraceurSurface.new()
	add_wall(1.0).add_child(surface)
	var hero: TraceurCharacter = add_hero()
	hero.hold_climb = true
	for mode: StringName in [&"climb", &"grips", &"ground"]:
		surface.grips = mode == &"grips"
		surface.forbid = ["climb"] if mode == &"ground" else []
		await walk(hero)
		check_equal(hero.get_mode(), mode, "the mode")


func test_bad_values_are_errors_and_change_nothing() -> void:
	var nodes: Array[Node] = [
		TraceurSurface.new(), TraceurWater.new(), TraceurRope.new(), TraceurLadder.new()
	]
	var properties: Array[String] = ["friction", "current", "length", "size"]
	var values: Array[Variant] = [-1.0, Vector3.INF, 0.0, Vector3(1, NAN, 1)]
	for index: int in nodes.size():
		var before: Variant = nodes[index].get(properties[index])
		nodes[index].set(properties[index], values[index])
		check_error([nodes[index].get_class(), properties[index], "must be between"])
		check_equal(nodes[index].get(properties[index]), before, properties[index])
		nodes[index].free()
	add_shape(BoxMesh.new().create_trimesh_shape(), Vector3.ZERO, TraceurWater.new())
	add_hero()
	await ticks(5)
	check_error(["water needs a shape with an inside"])


func test_a_surface_on_what_is_no_body_is_an_error() -> void:
	holder_of(add_floor()).add_child(TraceurSurface.new())
	check_error(["Shape/", "its parent is no body"])
