extends Node
## Plays the exported demo by its keys, over the stairs and the fence and into a dash.


func _press(key: Key, down: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.physical_keycode = key
	event.pressed = down
	Input.parse_input_event(event)


func _ready() -> void:
	await get_tree().process_frame
	var player: TraceurCharacter = get_tree().current_scene.get_node("Player")
	var moves: PackedStringArray = []
	player.move_started.connect(func(move: StringName, _speed: float) -> void: moves.append(move))
	_press(KEY_W, true)
	for step: Array in [[4.0, KEY_SPACE], [0.8, KEY_1]]:
		var seconds: float = step[0]
		var key: Key = step[1]
		await get_tree().create_timer(seconds).timeout
		_press(key, true)
		_press(key, false)
	await get_tree().create_timer(0.5).timeout
	print("exported: %s; moves: %s" % [OS.has_feature("template"), " ".join(moves)])
	get_tree().quit()
