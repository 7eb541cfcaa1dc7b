extends TestCase


func _dials(tuning: TraceurTuning) -> Dictionary[String, Dictionary]:
	var dials: Dictionary[String, Dictionary] = {}
	var prefix: String = ""
	for property: Dictionary in ClassDB.class_get_property_list(tuning.get_class(), true):
		var title: String = property["name"]
		if property["usage"] == PROPERTY_USAGE_GROUP:
			prefix = property["hint_string"]
		else:
			check(prefix != "" and title.begins_with(prefix), title + " is not in its group")
			dials[title] = property
	return dials


func test_dials_are_grouped_typed_and_ranged() -> void:
	var dials: Dictionary[String, Dictionary] = _dials(TraceurTuning.new())
	check_equal(dials["step_max_height"]["hint_string"], "0,10,0.001,suffix:m", "a number's range")
	check_equal(dials["jump_air_jumps"]["type"], TYPE_INT, "a count's type")
	check_equal(dials["moves_wall_run"]["type"], TYPE_BOOL, "a move's type")
	check_equal(dials["crowd_pushed_by"]["hint"], PROPERTY_HINT_LAYERS_3D_PHYSICS, "a mask's hint")


func test_every_dial_is_saved_and_loaded() -> void:
	var tuning: TraceurTuning = TraceurTuning.new()
	var dials: Dictionary[String, Dictionary] = _dials(tuning)
	for dial: String in dials:
		var before: Variant = tuning.get(dial)
		var limits: String = dials[dial]["hint_string"]
		if before is bool:
			tuning.set(dial, not before)
		elif dials[dial]["hint"] == PROPERTY_HINT_ENUM:
			tuning.set(dial, 1)
		elif limits.is_empty():
			tuning.set(dial, 5)
		else:
			var most: float = limits.get_slice(",", 1).to_float()
			tuning.set(dial, most if before != most else limits.get_slice(",", 0).to_float())
		var changed: bool = tuning.get(dial) != before
		check(changed, dial + " did not change")
	check_equal(ResourceSaver.save(tuning, "user://tuning.tres"), OK, "saving")
	var loaded: Resource = ResourceLoader.load(
		"user://tuning.tres", "", ResourceLoader.CACHE_MODE_IGNORE
	)
	for dial: String in dials:
		check_equal(loaded.get(dial), tuning.get(dial), dial)


func test_a_file_lists_only_the_dials_that_differ() -> void:
	var tuning: TraceurTuning = TraceurTuning.new()
	tuning.walk_speed = 2.5
	ResourceSaver.save(tuning, "user://slow.tres")
	var text: String = FileAccess.get_file_as_string("user://slow.tres")
	check_equal(text.get_slice("[resource]", 1).strip_edges(), "walk_speed = 2.5", "the file")


func test_a_change_reaches_every_character_at_once() -> void:
	add_floor()
	var heroes: Array[TraceurCharacter] = [add_hero(), add_hero(Vector3.BACK * 2.0)]
	heroes[1].tuning = heroes[0].tuning
	for speed: float in [0.3, 6.0]:
		check_equal(heroes[0].tuning.apply_toml("walk.speed = %s" % speed), OK, "reading TOML")
		for hero: TraceurCharacter in heroes:
			hero.movement = Vector3.RIGHT
		await seconds(0.5)
		for hero: TraceurCharacter in heroes:
			check_near(hero.get_velocity().x, speed, 1e-4, "the speed")
	heroes[0].tuning = null
	await seconds(0.5)
	check_near(heroes[0].get_velocity().x, 4.0, 1e-4, "the default speed")


func test_bad_dials_are_errors_and_change_nothing() -> void:
	add_floor()
	var hero: TraceurCharacter = add_hero()
	hero.tuning.walk_speed = -1.0
	check_error(["`walk.speed` is -1", "between 0 and 1000"])
	check_equal(hero.tuning.apply_toml("walk.speed = 2\nwalk.sped = 3"), ERR_INVALID_DATA, "a typo")
	check_error(["sped"])
	check_equal(hero.tuning.walk_speed, 4.0, "the speed")
	hero.tuning.body_height = 0.2
	await check_unhindered(hero, "a body that is wider than it is tall")
	check_error(["`body.height` is 0.2"])
	check_equal(hero.get_height(), 1.8, "the height")


func test_a_character_is_loaded_and_built_in_the_background() -> void:
	var original: TraceurCharacter = TraceurCharacter.new()
	original.tuning = TraceurTuning.new()
	original.tuning.walk_speed = 2.0
	var packed: PackedScene = PackedScene.new()
	check_equal(packed.pack(original), OK, "packing")
	original.free()
	var path: String = "user://background.tscn"
	check_equal(ResourceSaver.save(packed, path), OK, "saving")
	# Not `load_threaded_request`, which in Godot 4.6 now and then leaks an object of its own.
	var loader: Thread = Thread.new()
	check_equal(loader.start(ResourceLoader.load.bind(path)), OK, "loading")
	while loader.is_alive():
		await ticks(1)
	var loaded: PackedScene = loader.wait_to_finish()
	var builder: Thread = Thread.new()
	check_equal(builder.start(loaded.instantiate), OK, "starting")
	var hero: TraceurCharacter = builder.wait_to_finish()
	add_floor()
	add_child(hero)
	check_near(await walk(hero), 2.95, 0.1, "the walk")
