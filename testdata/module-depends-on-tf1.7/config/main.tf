module "stage0" {
  source = "./unit"
}
module "stage1" {
  source = "./unit"
  depends_on = [module.stage0]
}
module "stage2" {
  source = "./unit"
  depends_on = [module.stage1]
}
module "stage3" {
  source = "./unit"
  depends_on = [module.stage2]
}
module "stage4" {
  source = "./unit"
  depends_on = [module.stage3]
}
module "stage5" {
  source = "./unit"
  depends_on = [module.stage4]
}
module "stage6" {
  source = "./unit"
  depends_on = [module.stage5]
}
module "stage7" {
  source = "./unit"
  depends_on = [module.stage6]
}
module "stage8" {
  source = "./unit"
  depends_on = [module.stage7]
}
module "stage9" {
  source = "./unit"
  depends_on = [module.stage8]
}
module "stage10" {
  source = "./unit"
  depends_on = [module.stage9]
}
module "stage11" {
  source = "./unit"
  depends_on = [module.stage10]
}
module "stage12" {
  source = "./unit"
  depends_on = [module.stage11]
}
module "stage13" {
  source = "./unit"
  depends_on = [module.stage12]
}
module "stage14" {
  source = "./unit"
  depends_on = [module.stage13]
}
module "stage15" {
  source = "./unit"
  depends_on = [module.stage14]
}
module "stage16" {
  source = "./unit"
  depends_on = [module.stage15]
}
module "stage17" {
  source = "./unit"
  depends_on = [module.stage16]
}
module "stage18" {
  source = "./unit"
  depends_on = [module.stage17]
}
module "stage19" {
  source = "./unit"
  depends_on = [module.stage18]
}
module "stage20" {
  source = "./unit"
  depends_on = [module.stage19]
}
module "stage21" {
  source = "./unit"
  depends_on = [module.stage20]
}
