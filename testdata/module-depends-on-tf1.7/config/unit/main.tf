resource "null_resource" "r0" {
  triggers = { v = "x" }
}
resource "null_resource" "r1" {
  triggers = { v = null_resource.r0.id }
}
resource "null_resource" "r2" {
  triggers = { v = null_resource.r1.id }
}
resource "null_resource" "r3" {
  triggers = { v = null_resource.r2.id }
}
resource "null_resource" "r4" {
  triggers = { v = null_resource.r3.id }
}
resource "null_resource" "r5" {
  triggers = { v = null_resource.r4.id }
}
resource "null_resource" "r6" {
  triggers = { v = null_resource.r5.id }
}
resource "null_resource" "r7" {
  triggers = { v = null_resource.r6.id }
}
resource "null_resource" "r8" {
  triggers = { v = null_resource.r7.id }
}
resource "null_resource" "r9" {
  triggers = { v = null_resource.r8.id }
}
data "null_data_source" "d0" {}
data "null_data_source" "d1" {}
data "null_data_source" "d2" {}
data "null_data_source" "d3" {}
data "null_data_source" "d4" {}
data "null_data_source" "d5" {}
data "null_data_source" "d6" {}
data "null_data_source" "d7" {}
data "null_data_source" "d8" {}
data "null_data_source" "d9" {}
data "null_data_source" "d10" {}
data "null_data_source" "d11" {}
