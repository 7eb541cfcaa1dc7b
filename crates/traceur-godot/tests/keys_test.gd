extends TestCase
## Saves in a level that streams in.


## A chunk with a fence at this Z. Its own name is made up, as is a streamed scene's.
func _add_chunk(key: String, z: float) -> Builder:
	var chunk: Builder = Builder.new()
	chunk.set_meta(&"traceur_key", key)
	var fence: StaticBody3D = StaticBody3D.new()
	fence.name = "Fence"
	chunk.add_box(Vector3(0.3, 0.8, 4), Vector3(1, 0.4, z), fence)
	add_child(chunk)
	return chunk


func _start_vault() -> TraceurCharacter:
	var hero: TraceurCharacter = add_hero()
	hero.movement = Vector3.RIGHT
	await seconds(0.3)
	hero.tap(&"jump")
	await seconds(0.25)
	check_equal(hero.get_mode(), &"vault", "the mode")
	return hero


func test_a_save_waits_for_its_fence_and_resumes_on_it_whatever_the_loading_order() -> void:
	add_floor()
	var chunks: Array[Builder] = [_add_chunk("near", 0), _add_chunk("far", 40)]
	var hero: TraceurCharacter = await _start_vault()
	var saved: PackedByteArray = hero.save_state()
	await ticks(50)
	var wanted: PackedByteArray = hero.save_state()
	for chunk: Builder in chunks:
		chunk.free()

	_add_chunk("far", 40)
	check_equal(hero.load_state_and_wait(saved), OK, "loading")
	await ticks(30)
	check(hero.is_waiting() and hero.save_state() == saved, "it did not wait")
	_add_chunk("near", 0)
	await ticks(50)
	check(not hero.is_waiting() and hero.save_state() == wanted, "it is at %s" % hero.position)


func test_a_teleport_ends_the_wait() -> void:
	add_floor()
	var chunk: Builder = _add_chunk("near", 0)
	var hero: TraceurCharacter = await _start_vault()
	var saved: PackedByteArray = hero.save_state()
	chunk.free()
	hero.load_state_and_wait(saved)
	await ticks(3)
	await check_unhindered(hero, "the wait")
	check(not hero.is_waiting(), "it still waits")


func test_a_key_passes_from_a_chunk_that_is_queued_for_deletion() -> void:
	add_floor()
	var old: Builder = _add_chunk("near", 0)
	var hero: TraceurCharacter = await _start_vault()
	old.queue_free()
	var fence: Node = _add_chunk("near", 0).get_child(0)
	hero.load_state(hero.save_state())
	await ticks(3)
	check_equal([hero.get_mode(), hero.get_support()], [&"vault", fence], "the mode and support")


func test_a_repeated_key_is_an_error_that_names_both() -> void:
	add_floor()
	for title: String in ["First", "Second"]:
		var wall: Node = add_wall(9 if title == "First" else 3)
		wall.name = title
		wall.set_meta(&"traceur_key", "wall")
	await check_stopped_by(add_hero(), 3, "the second wall")
	check_error(["key `wall`", "Level/First", "Level/Second"])
