extends TestCase


func _press(key: Key, down: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.physical_keycode = key
	event.pressed = down
	Input.parse_input_event(event)


func test_the_keys_take_the_player_over_the_stairs_and_the_fence() -> void:
	var demo: Node = (load("res://main.tscn") as PackedScene).instantiate()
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
