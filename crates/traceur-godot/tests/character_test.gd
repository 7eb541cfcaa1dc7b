extends TestCase
## Input, signals, probes and what a game does to a character.


func test_no_press_is_lost_between_ticks() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	hero.tuning.jump_air_jumps = 1
	var jumps: Array[Array] = record(hero.jumped)
	await ticks(5)
	for down: bool in [true, false, true, false]:
		hero.hold_jump = down
	await seconds(2.0)
	check_equal(jumps, [[&"ground"], [&"air"]], "the jumps from two taps within a tick")
	hero.tap(&"jump")
	await seconds(2.0)
	hero.hold_jump = true
	await seconds(3.0)
	check_equal(jumps.size(), 4, "the jumps after a tap and a long press")


func test_input_that_is_set_in_a_physics_frame_acts_in_that_frame() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	await ticks(5)
	hero.hold_jump = true
	await ticks(1)
	check_equal(hero.get_mode(), &"air", "the mode")


func test_events_are_signals_and_verdicts_have_figures() -> void:
	add_floor()
	add_box(Vector3(2, 0.3, 4), Vector3(2, 0.15, 0))
	add_box(Vector3(2, 0.62, 4), Vector3(7, 0.31, 0))
	var hero: TraceurCharacter = add_hero()
	var steps: Array[Array] = record(hero.stepped)
	var traversals: Array[Array] = record(hero.traversed)
	var modes: Array[Array] = record(hero.mode_changed)
	var ends: Array[Array] = record(hero.move_ended)
	var landings: Array[Array] = record(hero.landed)
	hero.movement = Vector3.RIGHT
	await seconds(2.0)
	var step: float = steps[0][0]
	check_near(step, 0.3, MILLIMETRE, "the step's height")
	var no: TraceurVerdict = hero.probe_step()
	check_equal(str(no), "step: refused, too tall: 0.62 m > 0.50 m", "the step's verdict")
	check_equal([no.allowed, no.reason, no.limit], [false, &"too_tall", 0.5], "its parts")
	check_near(no.measured, 0.62, MILLIMETRE, "what it measured")
	var yes: TraceurVerdict = hero.probe_vault()
	check_equal([yes.allowed, yes.reason, yes.traversal], [true, &"", &"climb_1m"], "the vault's")
	check_near(yes.position.distance_to(Vector3(6, yes.height, 0)), 0.0, 0.02, "its edge's miss")
	check(not hero.probe_move(&"wall_run").allowed, "it could run up a step")
	check_near(hero.basis.z.x, -1.0, 1e-4, "the way that the node faces")
	hero.tap(&"jump")
	await seconds(2.5)
	check_equal(traversals[0][0], &"climb_1m", "the traversal")
	check_equal(modes[0], [&"ground", &"mantle"], "the first change of mode")
	check_equal(ends, [[&"mantle"]], "the moves that ended")
	var fall: float = landings[-1][1]
	check_near(fall, 0.62, 0.01, "the fall")


func test_a_move_is_disabled_and_interrupted() -> void:
	add_floor()
	add_box(Vector3(4, 1.5, 4), Vector3(2.5, 0.75, 0))
	var hero: TraceurCharacter = add_hero()
	var interruptions: Array[Array] = record(hero.interrupted)
	hero.movement = Vector3.RIGHT
	hero.disabled_moves = ["mantle"]
	await seconds(0.3)
	check_equal(hero.probe_move(&"mantle").reason, &"disabled", "the reason")
	hero.disabled_moves = []
	hero.tap(&"jump")
	await seconds(0.3)
	hero.knock_back(Vector3(-8, 3, 0))
	hero.disable_for(["mantle"], 5.0)
	await ticks(2)
	check_equal(interruptions, [[&"mantle", &"knocked"]], "the interruptions")
	check(hero.get_velocity().x < -5.0, "it was not knocked back")
	check_equal(hero.probe_move(&"mantle").reason, &"disabled", "the reason")


func test_it_is_teleported_launched_and_driven_by_root_motion() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	var teleports: Array[Array] = record(hero.teleported)
	hero.position = Vector3(1, 0, 0)
	hero.rotation.y = 1.0
	await ticks(3)
	check_near(hero.rotation.y, 1.0, 1e-4, "the turn that it started with")
	check_equal(teleports.size(), 0, "the teleports before the first tick")
	hero.position = Vector3(5, 0, 5)
	await ticks(3)
	check_near(hero.position.distance_to(Vector3(5, SKIN, 5)), 0.0, MILLIMETRE, "the miss")
	hero.teleport(Vector3.ZERO)
	check_equal(hero.position, Vector3.ZERO, "the position straight after a teleport")
	await ticks(3)
	check_equal(teleports.size(), 2, "the teleports")
	for tick: int in 10:
		hero.add_root_motion(Vector3(0.05, 0, 0))
		await ticks(1)
	check_near(hero.position.x, 0.5, MILLIMETRE, "the root motion")
	hero.launch(Vector3(0, 9, 0))
	await seconds(0.5)
	check(hero.position.y > 2.0, "it was launched to %.2f m" % hero.position.y)
	check_near(hero.find_free_place(Vector3(9, -0.1, 0), 2.0).y, 0.0, 0.1, "a free place's height")
	check(not hero.find_free_place(Vector3(9, -0.9, 0), 0.1).is_finite(), "rock has room in it")


func test_the_game_turns_the_node_itself() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	var teleports: Array[Array] = record(hero.teleported)
	hero.turns = false
	hero.movement = Vector3.RIGHT
	for tick: int in 60:
		hero.rotate_y(0.01)
		await ticks(1)
	check_near(hero.rotation.y, 0.6, 1e-3, "the turn")
	check(hero.position.x > 3.5 and teleports.is_empty(), "turning held it up")


func test_it_pauses_with_the_tree_and_stops_with_time() -> void:
	var hero: TraceurCharacter = add_hero()
	await ticks(5)
	var before: Vector3 = hero.position
	get_tree().paused = true
	await ticks(10)
	check_equal(hero.position, before, "the position while paused")
	check_equal(hero.get_drawn_transform().origin, before, "where it is drawn while paused")
	Engine.time_scale = 0.0
	await ticks(2)
	get_tree().paused = false
	await ticks(10)
	check_equal(hero.position, before, "the position with time stopped")
	Engine.time_scale = 1.0
	await ticks(5)
	check(hero.position.y < before.y, "it did not go on")


func test_a_handler_may_do_anything_to_the_scene() -> void:
	var ground: CollisionObject3D = add_floor()
	var first: TraceurCharacter = add_hero(Vector3(0, 0.5, 0))
	var second: TraceurCharacter = add_hero(Vector3(3, 0.5, 0))
	var added: Array[TraceurCharacter] = []
	var meddle: Callable = func(lander: TraceurCharacter, other: TraceurCharacter) -> void:
		other.free()
		ground.free()
		lander.teleport(Vector3.UP * 9.0)
		lander.tuning.body_height = 1.5
		check(lander.probe_step() != null, "there is no verdict in a handler")
		added.append(add_hero())
	first.landed.connect(meddle.bind(first, second).unbind(2))
	second.landed.connect(meddle.bind(second, first).unbind(2))
	await seconds(1.0)
	check(added.size() == 1 and added[0].position.y < -1.0, "the new character does not fall")


func test_bad_values_are_errors_and_change_nothing() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	hero.name = "Hero"
	await ticks(3)
	var before: PackedByteArray = hero.save_state()
	hero.movement = Vector3(NAN, 0, 0)
	check_error(["Level/Hero", "`input.movement` is NaN"])
	hero.look = Vector3.INF
	check_error(["`input.look` is inf"])
	hero.gravity_scale = 1e9
	check_error(["`gravity_scale`"])
	hero.disabled_moves = ["fly"]
	check_error(["no move `fly`", "wall_run"])
	check_equal(hero.probe_move(&"fly"), null, "the verdict on no move")
	check_error(["no move `fly`"])
	var calls: Dictionary[String, Callable] = {
		"no button `fly`": hero.tap.bind(&"fly"),
		"`position` is NaN": hero.teleport.bind(Vector3(0, NAN, 0)),
		"`knockback`": hero.knock_back.bind(Vector3.INF),
		"`velocity`": hero.launch.bind(Vector3.ONE * 1e9),
		"`input.root_motion`": hero.add_root_motion.bind(Vector3.ONE * 500.0),
		"`seconds` is -1": hero.disable_for.bind(PackedStringArray(["vault"]), -1.0),
		"damaged": hero.load_state.bind(before.slice(0, 40)),
	}
	for words: String in calls:
		check_equal(calls[words].call(), ERR_INVALID_PARAMETER, "the answer to " + words)
		check_error([words])
	check_equal(hero.save_state(), before, "the state")
	await check_unhindered(hero, "the errors")
	remove_child(hero)
	check_equal(hero.probe_step(), null, "the verdict outside the tree")
	check_error(["Hero", "inside the tree"])
	hero.free()
