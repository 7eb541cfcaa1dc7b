extends TestCase
## A saved state resumes in a scene that has been freed and built again.


func _build(named: bool) -> TraceurCharacter:
	add_floor()
	var deck: AnimatableBody3D = AnimatableBody3D.new()
	deck.sync_to_physics = false
	var fence: StaticBody3D = StaticBody3D.new()
	if named:
		deck.name = "Deck"
		fence.name = "Fence"
	add_box(Vector3(4, 0.2, 4), Vector3(0, 1, 10), deck)
	add_box(Vector3(0.3, 0.8, 4), Vector3(1, 0.4, 0), fence)
	return add_hero()


## The states of the coming ticks, while the deck rises.
func _play(hero: TraceurCharacter, count: int) -> Array[PackedByteArray]:
	var states: Array[PackedByteArray] = []
	for tick: int in count:
		_deck().position += Vector3(0.02, 0.03, 0)
		await ticks(1)
		states.append(hero.save_state())
	return states


func _deck() -> Node3D:
	return get_child(1) as Node3D


func _check_resumes(hero: TraceurCharacter, named: bool) -> void:
	var saved: PackedByteArray = hero.save_state()
	var mode: StringName = hero.get_mode()
	var deck_at: Vector3 = _deck().position
	var movement: Vector3 = hero.movement
	var wanted: Array[PackedByteArray] = await _play(hero, 50)
	clear()
	var again: TraceurCharacter = _build(named)
	again.movement = movement
	_deck().position = deck_at
	check_equal(again.load_state(saved), OK, "loading")
	check_equal(again.get_mode(), mode, "the mode")
	var found: Array[PackedByteArray] = await _play(again, 50)
	check(found == wanted, "the 50 ticks after loading in `%s` differ" % mode)
	clear()


func test_a_save_in_mid_vault_resumes_to_the_bit() -> void:
	for named: bool in [true, false]:
		var hero: TraceurCharacter = _build(named)
		hero.movement = Vector3.RIGHT
		await seconds(0.3)
		hero.tap(&"jump")
		await seconds(0.25)
		check_equal(hero.get_mode(), &"vault", "the mode")
		await _check_resumes(hero, named)


func test_a_save_on_a_lift_resumes_to_the_bit() -> void:
	for named: bool in [true, false]:
		var hero: TraceurCharacter = _build(named)
		hero.teleport(Vector3(0, 1.1, 10))
		await ticks(3)
		await _play(hero, 20)
		check_equal(hero.get_support(), _deck(), "the support")
		await _check_resumes(hero, named)


func test_a_lift_that_is_put_back_for_a_load_does_not_fling_its_rider() -> void:
	var hero: TraceurCharacter = _build(true)
	hero.teleport(Vector3(0, 1.1, 10))
	await ticks(3)
	var saved: PackedByteArray = hero.save_state()
	var deck_at: Vector3 = _deck().position
	var wanted: Array[PackedByteArray] = await _play(hero, 60)
	_deck().position = deck_at
	hero.load_state(saved)
	check(await _play(hero, 60) == wanted, "the second ride differs")


func test_a_save_whose_obstacle_is_gone_ends_the_move() -> void:
	var hero: TraceurCharacter = _build(true)
	var interruptions: Array[Array] = record(hero.interrupted)
	hero.movement = Vector3.RIGHT
	await seconds(0.3)
	hero.tap(&"jump")
	await seconds(0.25)
	var saved: PackedByteArray = hero.save_state()
	$Fence.free()
	hero.load_state(saved)
	await ticks(2)
	check_equal(interruptions, [[&"vault", &"body_gone"]], "the interruptions")
