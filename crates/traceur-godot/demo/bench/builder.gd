class_name Builder
extends Node3D
## Adds bodies and characters to itself.


static func box(size: Vector3) -> BoxShape3D:
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = size
	return shape


static func holder_of(body: Node) -> CollisionShape3D:
	return body.get_child(0) as CollisionShape3D


## Gives a body a shape, and adds it. By default the body is static.
func add_shape(shape: Shape3D, at: Vector3, body: CollisionObject3D = null) -> CollisionObject3D:
	var holder: CollisionShape3D = CollisionShape3D.new()
	holder.name = "Shape"
	holder.shape = shape
	var added: CollisionObject3D = body if body else StaticBody3D.new()
	added.add_child(holder)
	added.position = at
	add_child(added)
	return added


func add_box(size: Vector3, at: Vector3, body: CollisionObject3D = null) -> CollisionObject3D:
	return add_shape(box(size), at, body)


## Its top is at 0.
func add_floor() -> CollisionObject3D:
	return add_box(Vector3(200, 1, 200), Vector3(0, -0.5, 0))


## Too tall to cross, with its near face at this X.
func add_wall(x: float, body: CollisionObject3D = null) -> CollisionObject3D:
	return add_box(Vector3(1, 8, 8), Vector3(x + 0.5, 4, 0), body)


func add_crate(at: Vector3, mass: float) -> RigidBody3D:
	var crate: RigidBody3D = RigidBody3D.new()
	crate.mass = mass
	add_box(Vector3(1.5, 1, 1.5), at + Vector3.UP * 0.5, crate)
	return crate


func add_hero(at: Vector3 = Vector3.ZERO) -> TraceurCharacter:
	var hero: TraceurCharacter = TraceurCharacter.new()
	hero.tuning = TraceurTuning.new()
	hero.position = at
	add_child(hero)
	return hero


func clear() -> void:
	for child: Node in get_children():
		child.free()
