extends TestCase
## Ticks by hand, and puppets.


func _add_by_hand(at: Vector3) -> TraceurCharacter:
	var hero: TraceurCharacter = add_hero(at)
	hero.tick_mode = TraceurCharacter.TICK_BY_HAND
	return hero


func test_ticks_by_hand_give_the_bits_that_the_clock_does() -> void:
	add_floor()
	add_box(Vector3(0.4, 0.9, 9), Vector3(3, 0.45, 0))
	var heroes: Array[TraceurCharacter] = [add_hero(), _add_by_hand(Vector3.ZERO)]
	var traversals: Array[Array] = record(heroes[1].traversed)
	for hero: TraceurCharacter in heroes:
		hero.collision_layer = 0
		hero.movement = Vector3.RIGHT
	await get_tree().process_frame
	await ticks(1)
	heroes[1].load_state(heroes[0].save_state())
	for tick: int in 120:
		heroes[0].hold_jump = tick in range(36, 40)
		await ticks(1)
	for tick: int in 120:
		heroes[1].hold_jump = tick in range(36, 40)
		heroes[1].simulate(get_physics_process_delta_time())
	check(heroes[1].position.x > 5.0 and traversals.size() == 1, "it is at %s" % heroes[1].position)
	check_equal(heroes[1].save_state(), heroes[0].save_state(), "the state")


func test_a_rollback_on_a_moving_platform_changes_nothing() -> void:
	var deck: AnimatableBody3D = AnimatableBody3D.new()
	deck.sync_to_physics = false
	add_box(Vector3(20, 1, 20), Vector3(0, -0.5, 0), deck)
	var crate: RigidBody3D = add_crate(Vector3(0, 50, 0), 5.0)
	crate.freeze = true
	var heroes: Array[TraceurCharacter] = [
		_add_by_hand(Vector3.ZERO), _add_by_hand(Vector3.BACK * 3.0)
	]
	var rider: TraceurCharacter = add_hero(Vector3.FORWARD * 3.0)
	var jumps: Array[Array] = record(heroes[0].jumped)
	var states: Array[PackedByteArray] = []
	var inputs: Array[PackedByteArray] = []
	await ticks(5)
	for tick: int in 90:
		states.append(heroes[0].save_state())
		if tick > 10:
			deck.position.x = 0.1 * (tick - 8)
			heroes[0].load_state(states[tick - 8])
			for again: int in range(tick - 8, tick):
				deck.position.x = 0.1 * (again + 1)
				heroes[0].resimulate(1.0 / 60.0, inputs[again])
			check_equal(heroes[0].save_state(), states[tick], "the state on tick %d" % tick)
		if tick == 20:
			heroes[0].tap(&"jump")
		inputs.append(heroes[0].take_input())
		deck.position.x = 0.1 * (tick + 1)
		heroes[0].simulate(1.0 / 60.0, inputs[tick])
		heroes[1].simulate(1.0 / 60.0)
		await ticks(1)
	check_equal(jumps.size(), 1, "the jumps that were signalled")
	for hero: TraceurCharacter in heroes + [rider]:
		check_near(hero.position.x, 9.0, 0.01, "the ride")


func test_a_bad_tick_is_refused() -> void:
	var hero: TraceurCharacter = add_hero()
	check(hero.simulate(0.1) != OK, "an automatic character is ticked")
	check_error(["TICK_BY_HAND"])
	hero.tick_mode = TraceurCharacter.TICK_BY_HAND
	var input: PackedByteArray = hero.take_input()
	hero.simulate(0.0)
	check_error(["delta"])
	hero.simulate(0.1, input.slice(1))
	check_error(["32 bytes"])
	input.encode_float(0, NAN)
	hero.simulate(0.1, input)
	check_error(["movement"])
	await ticks(5)
	check_equal(hero.position, Vector3.ZERO, "its place")


func test_a_puppet_has_the_velocity_and_the_clip_of_what_drives_it() -> void:
	for property: StringName in [&"transform", &"synced_state"]:
		add_floor()
		add_box(Vector3(0.4, 0.9, 9), Vector3(6, 0.45, 0))
		var heroes: Array[TraceurCharacter] = [add_hero(), add_hero()]
		var figure: TraceurFigure = TraceurFigure.new()
		heroes[1].add_child(figure)
		heroes[1].tick_mode = TraceurCharacter.TICK_PUPPET
		heroes[1].collision_layer = 2
		heroes[0].movement = Vector3.RIGHT
		var clips: Dictionary[StringName, bool] = {}
		for tick: int in 180:
			heroes[0].hold_jump = tick in range(80, 83)
			heroes[0].movement *= float(tick < 150)
			if tick % 3 == 0:
				heroes[1].set(property, heroes[0].get(property))
			await ticks(1)
			clips[figure.get_clip()] = true
			if tick in range(30, 80):
				check_near(heroes[1].get_velocity().x, 4.0, 1e-3, "the speed by " + property)
				check(heroes[1].is_on_floor() and figure.get_clip() == &"run", "it does not run")
		check(
			clips.has(&"jump" if property == &"transform" else &"vault"), "the clips are %s" % clips
		)
		check_equal(figure.get_clip(), &"idle", "the last clip")
		check(heroes[1].position.is_equal_approx(heroes[0].position), "it ends elsewhere")
		heroes[0].collision_mask = 3
		heroes[0].teleport(heroes[1].position + Vector3.BACK)
		heroes[0].movement = Vector3.FORWARD
		await seconds(0.2)
		check(heroes[0].position.z > 0.55, "it is walked through")
		clear()


func test_one_that_is_freed_by_a_handler_or_with_its_signals_blocked_is_gone() -> void:
	add_floor()
	var hero: TraceurCharacter = _add_by_hand(Vector3.RIGHT)
	hero.ticked.connect(hero.queue_free.unbind(1))
	hero.simulate(0.1)
	var mute: TraceurCharacter = add_hero(Vector3.RIGHT * 3.0)
	await ticks(2)
	mute.set_block_signals(true)
	mute.free()
	await check_unhindered(add_hero(), "characters that are gone")
