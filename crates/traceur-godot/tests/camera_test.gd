extends TestCase


func _add_camera(hero: TraceurCharacter) -> TraceurCamera:
	var camera: TraceurCamera = TraceurCamera.new()
	hero.add_child(camera)
	return camera


func test_it_follows_turns_and_stays_out_of_a_wall() -> void:
	add_floor()
	add_wall(2.0)
	var hero: TraceurCharacter = add_hero()
	var camera: TraceurCamera = _add_camera(hero)
	hero.movement = camera.get_movement(Vector2(0, -1))
	await seconds(1.0)
	check(hero.position.z < -3.0, "it went to %s" % hero.position)
	check_near(camera.position.distance_to(hero.position + Vector3.UP * 1.65), 4.0, 0.1, "the boom")
	check(camera.is_position_in_frustum(hero.position + Vector3.UP), "it looks away")
	hero.teleport(Vector3.ZERO)
	hero.movement = Vector3.ZERO
	camera.turn(-PI / 2.0, 0.0)
	await seconds(1.0)
	check(camera.get_movement(Vector2.UP).is_equal_approx(Vector3.LEFT), "ahead has not turned")
	check(camera.position.x > 1.0 and camera.position.x < 1.85, "it is at %s" % camera.position)
	camera.first_person = true
	await seconds(0.5)
	check_near(camera.position.distance_to(Vector3.UP * 1.66), 0.0, 0.05, "the way to the eyes")


func test_it_turns_with_a_platform_and_outlives_its_character() -> void:
	var deck: AnimatableBody3D = AnimatableBody3D.new()
	add_box(Vector3(9, 1, 9), Vector3(0, -0.5, 0), deck)
	var camera: TraceurCamera = TraceurCamera.new()
	add_child(camera)
	check(camera.get_setup_warnings()[0].contains("character"), "it gives no warning")
	camera.character = add_hero()
	await ticks(5)
	for tick: int in 60:
		deck.rotation.y = (tick + 1) * PI / 120.0
		await ticks(1)
	await ticks(3)
	check_near(camera.get_movement(Vector2.UP).x, -1.0, MILLIMETRE, "ahead")
	camera.character.free()
	await ticks(3)
