extends TestCase
## The project makes errors of untyped and unsafe code, so loading a script type-checks it.


func test_every_script_is_well_typed() -> void:
	for folder: String in [
		"res://", "res://bench", "res://chase", "res://online", "res://rig", "res://tests"
	]:
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				var script: GDScript = load(folder.path_join(file))
				check(script != null and script.can_instantiate(), file + " does not compile")


func test_untyped_and_unsafe_code_is_refused() -> void:
	var lines: Dictionary[String, bool] = {
		"var speed: float = tuning.walk_speed; print(speed)": true,
		"var speed = tuning.walk_speed; print(speed)": false,
		"print(tuning.walk_sped)": false,
		"var speed: String = tuning.walk_speed; print(speed)": false,
	}
	for line: String in lines:
		var script: GDScript = GDScript.new()
		script.source_code = "func read(tuning: TraceurTuning) -> void:\n\t" + line
		check_equal(script.reload() == OK, lines[line], "whether `%s` compiles" % line)
		if not lines[line]:
			check_error(["Parse Error"])


## Each script on a page of the manual.
func _compile(page: String) -> Array[GDScript]:
	var scripts: Array[GDScript] = []
	var text: String = FileAccess.get_file_as_string("res://tests/" + page)
	for block: String in text.split("```gdscript\n").slice(1):
		scripts.append(GDScript.new())
		scripts[-1].source_code = block.get_slice("```", 0)
		check_equal(scripts[-1].reload(), OK, "compiling script %d of %s" % [scripts.size(), page])
	return scripts


func test_the_manuals_script_walks_and_jumps() -> void:
	add_floor()
	var hero: TraceurCharacter = _compile("godot.md")[0].new()
	add_child(hero)
	await ticks(3)
	for action: StringName in [&"ui_right", &"ui_accept"]:
		Input.action_press(action)
		await seconds(0.3)
		Input.action_release(action)
	check(hero.position.x > 0.5 and hero.position.y > 0.5, "it ended at %s" % hero.position)


func test_the_manuals_potion_dash_and_glider_work() -> void:
	add_floor()
	var scripts: Array[GDScript] = _compile("godot-rules.md")
	var drinker: TraceurCharacter = scripts[0].new()
	var dasher: TraceurCharacter = scripts[1].new()
	drinker.position = Vector3(9, 9, 0)
	drinker.script_moves = [scripts[2].new()]
	add_child(drinker)
	add_child(dasher)
	drinker.call("drink_potion")
	check_equal(drinker.get_air_jumps_left(), 3, "the air jumps")
	await ticks(2)
	dasher.tap(&"dash")
	drinker.set_button(&"glide", true)
	await seconds(1.0)
	check(dasher.position.z < -4.0, "the dash ended at %s" % dasher.position)
	check_near(drinker.position.distance_to(Vector3(9, 8, -6)), 0.0, 0.05, "the glider's miss")


func test_the_manuals_rollback_keeps_its_place() -> void:
	add_floor()
	var hero: TraceurCharacter = _compile("godot-online.md")[0].new()
	add_child(hero)
	hero.movement = Vector3.RIGHT
	await ticks(1)
	var answer: PackedByteArray = hero.save_state()
	await ticks(20)
	var predicted: PackedByteArray = hero.save_state()
	hero.call("take_answer", answer)
	check(hero.position.x > 1.0 and hero.save_state() == predicted, "it is at %s" % hero.position)
