extends TestCase
## Modifiers, layers, meters and a game's own moves.

const Pound: GDScript = preload("res://tests/pound.gd")


func _dash() -> TraceurMove:
	var dash: TraceurMove = TraceurMove.new()
	dash.move_name = "dash"
	dash.button = "dash"
	dash.distance = 4.0
	dash.duration = 0.2
	dash.ends_in = "stop"
	return dash


func test_modifiers_stack_end_and_are_saved() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	hero.movement = Vector3.RIGHT
	hero.add_modifier("haste", TraceurModifier.times("pace", 1.5, 1.0))
	hero.add_modifier("boots", TraceurModifier.plus("walk_speed", 2.0))
	await seconds(0.5)
	check_near(hero.velocity.x, 9.0, 1e-6, "the speed")
	check_near(hero.get_effect_time_left("haste"), 0.5, 0.02, "the time left")
	var saved: PackedByteArray = hero.save_state()
	hero.remove_effect("boots")
	await seconds(1.0)
	check_near(hero.velocity.x, 4.0, 1e-6, "the speed afterward")
	hero.load_state(saved)
	check_equal(hero.get_dial("walk.speed"), 9.0, "the dial that is loaded")
	hero.set_dial("jump.air_jumps", 3)
	check_equal(hero.get_air_jumps_left(), 3, "the air jumps")
	hero.add_modifier("", TraceurModifier.off(["vault"]))
	check_equal(hero.probe_move(&"vault").reason, &"disabled", "the vault")
	check(hero.add_modifier("", TraceurModifier.times("walk.sped", 2.0)) != OK, "a bad dial")
	check_error(["no dial `walk.sped`"])


func test_mud_a_layer_and_a_stun() -> void:
	var mud: TraceurSurface = TraceurSurface.new()
	mud.modifiers = [TraceurModifier.times("pace", 0.25), null]
	add_floor().add_child(mud)
	var hero: TraceurCharacter = add_hero()
	hero.movement = Vector3.RIGHT
	await seconds(0.5)
	check_near(hero.velocity.x, 1.0, 1e-6, "the speed in mud")
	hero.stun_for(2.0)
	await seconds(0.2)
	var start: Vector3 = hero.position
	hero.add_layer("wind", TraceurLayer.steady(Vector3.BACK * 2.0, 1.0))
	hero.add_layer("blow", TraceurLayer.knock(Vector3.LEFT * 8.0, 0.5))
	hero.add_layer("lunge", TraceurLayer.lunge(Vector3.RIGHT * 3.0, 0.4))
	await seconds(1.2)
	check_near((hero.position - start).distance_to(Vector3(1, 0, 2)), 0.0, 0.01, "the miss")
	check(hero.is_stunned(), "the stun is over")


func test_a_data_move_from_a_file_costs_its_meter_and_follows_its_edits() -> void:
	add_floor()
	ResourceSaver.save(_dash(), "user://dash.tres")
	var dash: TraceurMove = ResourceLoader.load(
		"user://dash.tres", "", ResourceLoader.CACHE_MODE_IGNORE
	)
	var hero: TraceurCharacter = add_hero()
	var refusals: Array[Array] = record(hero.refused)
	hero.movement = Vector3.RIGHT * 0.001
	dash.cost = 40.0
	hero.data_moves.append(dash)
	hero.meters = [TraceurMeter.new()]
	check_equal(hero.get_meter("stamina"), 100.0, "a new meter")
	for distance: float in [4.0, 6.0, 0.0]:
		var from: float = hero.position.x
		dash.distance = maxf(distance, 1.0)
		hero.tap(&"dash")
		await ticks(2)
		check_equal(hero.get_mode(), &"dash" if distance > 0.0 else &"ground", "the mode")
		await seconds(0.3)
		check_near(hero.position.x - from, distance, 0.01, "the dash")
	check_equal(refusals.map(func(it: Array) -> Variant: return it[0]), [&"dash"], "the refusals")
	check_near(hero.get_meter("stamina"), 20.0, 1e-3, "the meter")


func test_a_faulty_move_is_reported_and_one_that_is_taken_away_ends() -> void:
	add_floor()
	var faulty: TraceurMove = _dash()
	faulty.move_name = "skid"
	faulty.speed = 3.0
	var hero: TraceurCharacter = add_hero()
	hero.data_moves = [faulty, _dash()]
	check(hero.get_setup_warnings()[0].contains("skid"), "it gives no warning")
	await ticks(2)
	check_error(["skid", "`duration` and a `speed`"])
	hero.request_move("dash")
	await ticks(2)
	check_equal(hero.get_mode(), &"dash", "the mode")
	hero.data_moves = []
	await ticks(3)
	await check_unhindered(hero, "a move that is gone")


func test_the_moves_of_a_tuning_file_are_saved_with_the_resource() -> void:
	add_floor()
	var tuning: TraceurTuning = TraceurTuning.new()
	tuning.apply_toml("[walk]\nspeed = 2\n[[move]]\nname = 'hop'\nlaunch = [0, 5, 0]")
	tuning.walk_speed = 3.0
	ResourceSaver.save(tuning, "user://hop.tres")
	var hero: TraceurCharacter = add_hero()
	hero.tuning = ResourceLoader.load("user://hop.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	await ticks(2)
	hero.request_move("hop")
	await seconds(0.3)
	check(hero.position.y > 0.9 and hero.tuning.walk_speed == 3.0, "it is at %s" % hero.position)


func test_a_scripts_move_is_resumed_from_a_state_by_another_character() -> void:
	add_floor()
	var pound: TraceurScriptMove = Pound.new()
	var heroes: Array[TraceurCharacter] = [add_hero(Vector3.UP * 5.0), add_hero(Vector3(9, 0, 0))]
	var signals: Array[Array] = []
	for hero: TraceurCharacter in heroes:
		hero.script_moves = [pound]
		hero.collision_layer = 0
		signals.append(record(hero.move_signalled))
	heroes[0].tap(&"pound")
	await ticks(10)
	check_equal(heroes[0].get_mode(), &"pound", "the mode")
	heroes[1].load_state(heroes[0].save_state())
	await ticks(30)
	check_equal(signals[0], [[&"pound", 30, 5.0]], "the signal")
	check_equal(signals[1], signals[0], "the other's signal")
	check(heroes[0].position.y > 0.5 and heroes[0].position == heroes[1].position, "the bounce")
	var refusals: Array[Array] = record(heroes[0].refused)
	heroes[0].tap(&"pound")
	await ticks(2)
	check_equal(refusals.size(), 1, "the refusals during its cooldown")


func test_a_state_in_a_move_is_refused_until_the_character_has_that_move() -> void:
	add_floor()
	var dasher: TraceurCharacter = add_hero(Vector3(0, 0, 9))
	var hero: TraceurCharacter = add_hero()
	dasher.data_moves = [_dash()]
	await ticks(2)
	dasher.tap(&"dash")
	await ticks(3)
	var saved: PackedByteArray = dasher.save_state()
	dasher.free()
	check(hero.load_state(saved) != OK, "it is loaded")
	check_error(["`dash`", "`data_moves`"])
	await check_unhindered(hero, "a refused state")
	hero.data_moves.append(_dash())
	check_equal(hero.load_state(saved), OK, "loading")
	await ticks(1)
	check_equal(hero.get_mode(), &"dash", "the mode")


func test_a_move_with_an_id_is_saved_by_that() -> void:
	add_floor()
	var leap: TraceurMove = TraceurMove.new()
	leap.id = 7
	leap.move_name = "leap"
	leap.duration = 0.5
	var hero: TraceurCharacter = add_hero()
	hero.data_moves = [leap]
	await ticks(2)
	hero.request_move("custom_7")
	await ticks(2)
	check_equal(hero.get_mode(), &"leap", "the mode")
	leap.id = 44
	check(hero.get_setup_warnings()[0].contains("from -1 to 43"), "it gives no warning")


func test_lists_take_plain_literals_and_stay_typed() -> void:
	var hero: TraceurCharacter = add_hero()
	var meter: TraceurMeter = TraceurMeter.new()
	meter.set("drain", {"sprint": 50, &"climb": 2.5})
	hero.set("meters", [meter])
	check_equal(hero.meters[0].drain["sprint"] + meter.drain["climb"], 52.5, "the drains")
	check(hero.meters.is_typed() and meter.drain.is_typed(), "they are not typed")


func test_a_misspelt_name_or_method_is_pointed_out() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	hero.tap(&"jmup")
	check_error(["did you mean `jump`"])
	hero.set_dial("jump.heigth", 2.0)
	check_error(["did you mean `jump.height`"])
	var idle: TraceurScriptMove = TraceurScriptMove.new()
	idle.move_name = "pound"
	hero.script_moves = [idle]
	await ticks(2)
	check_error(["`pound`", "no `_try_start`"])


func test_a_scripts_mistakes_are_named_and_break_nothing() -> void:
	add_floor()
	var pound: TraceurScriptMove = Pound.new()
	var hero: TraceurCharacter = add_hero(Vector3.UP * 50.0)
	var kept: Array[TraceurMotor] = []
	var mistakes: Dictionary[String, Callable] = {
		"`motion` is NaN": func(motor: TraceurMotor) -> void: motor.walk(Vector3(NAN, 0, 0)),
		"`falen` is not in": func(motor: TraceurMotor) -> void: motor.get_memory("falen"),
		"cannot hold": func(motor: TraceurMotor) -> void: motor.set_memory("ticks", "many"),
		"inside a move": func(_motor: TraceurMotor) -> void: hero.teleport(Vector3.ZERO),
		"use its `motor`": func(_motor: TraceurMotor) -> void: hero.probe_step(),
	}
	hero.script_moves = [pound]
	hero.tap(&"pound")
	await ticks(2)
	for words: String in mistakes:
		pound.set("on_tick", mistakes[words])
		await ticks(1)
		check_error([words])
	pound.set("on_tick", kept.append)
	await ticks(1)
	kept[0].end()
	check_error(["only during the call"])
	hero.knock_back(Vector3.UP)
	await ticks(1)
	check_equal(pound.get("interruptions"), [&"knocked"], "the interruptions")
	pound.set("on_tick", func(_motor: TraceurMotor) -> void: hero.free())
	hero.tap(&"pound")
	await ticks(3)
	await check_unhindered(add_hero(), "a character that has freed itself")
