name: ngx-sortie-production
channels: [conda-forge]
dependencies: [python=3.12, postgresql=18, redis-server=8, nginx=1]
