# snakemake --profile profiles/slurm
# Add your site's `slurm_account` and `slurm_partition` under default-resources.
executor: slurm
jobs: 100
local-cores: 2
# Every rule has one thread. Brief jobs go 15 to a submission, one after another.
cores: 1
group-components: {brief: 15}
# Each retry asks for twice the memory.
retries: 2
latency-wait: 60
# The default starts a solver that is built for x86 alone.
scheduler: greedy
