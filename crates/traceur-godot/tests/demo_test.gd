extends TestCase

const DEMO: PackedScene = preload("res://main.tscn")


func _press(key: Key, down: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.physical_keycode = key
	event.pressed = down
	Input.parse_input_event(event)


func test_the_keys_take_the_player_over_the_stairs_and_the_fence() -> void:
	var demo: Node = DEMO.instantiate()
	add_child(demo)
	var player: Player = demo.get_node("Player")
	var traversals: Array[Array] = record(player.traversed)
	_press(KEY_W, true)
	await seconds(4.0)
	_press(KEY_SPACE, true)
	_press(KEY_SPACE, false)
	await seconds(1.0)
	_press(KEY_W, false)
	await ticks(2)
	check(traversals.size() == 1 and player.position.z < -10.5, "it ended at %s" % player.position)
	check((demo.get_node("Hud") as Label).text.contains("vault, 0.80 m"), "the HUD has no vault")


func test_the_keys_dash_carry_sit_and_open() -> void:
	var demo: Node = DEMO.instantiate()
	add_child(demo)
	var player: Player = demo.get_node("Player")
	var moves: Array[Array] = record(player.move_started)
	var places: Array[Vector3] = [
		Vector3(0, 0, 9), Vector3(-3, 0, -4.6), Vector3(5.5, 0, -8.2), Vector3(-2.5, 0, -0.2)
	]
	await ticks(5)
	for place: Vector3 in places:
		player.teleport(place)
		await ticks(2)
		for down: bool in [true, false]:
			_press(KEY_1 if place == places[0] else KEY_B, down)
		await seconds(1.5)
	check_equal(
		moves.map(func(it: Array) -> Variant: return it[0]),
		[&"dash", &"sit", &"door", &"carry"],
		"the moves"
	)


func test_its_keys_are_the_playgrounds() -> void:
	var actions: Dictionary[String, String] = {
		"Jump": "jump",
		"Sprint": "sprint",
		"Crouch": "crouch",
		"Hold a rope": "grab",
		"Pick up": "use",
		"Grapple": "grapple",
		"Climb": "climb",
		"Spin": "spin",
		"First or": "view",
		"Back to": "restart",
	}
	var manual: String = FileAccess.get_file_as_string("res://tests/playground.md")
	for row: String in actions:
		var keys: String = manual.get_slice("\n| " + row, 1).get_slice("| ", 1)
		var event: InputEventKey = InputMap.action_get_events(actions[row])[0]
		check_equal(
			OS.get_keycode_string(event.physical_keycode),
			keys.get_slice(" ", 0).rstrip(";"),
			"the key for " + row
		)
