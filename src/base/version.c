#include <hoversim.h>

const char *hsim_version(void)
{
    return HSIM_VERSION;
}

uint32_t hsim_behaviour_version(void)
{
    return HSIM_BEHAVIOUR_VERSION;
}
