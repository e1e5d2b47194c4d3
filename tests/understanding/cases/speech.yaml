# Questions as people say and type them. Laid out as planner.yaml is.
clinic:
  Oi, bom dia! Você pode me dizer quantos pacientes a gente tem, por favor?: SELECT COUNT(*) FROM pacientes
  é... então, tipo, quantas consultas canceladas, né?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  Estou montando um relatório para a diretoria, quantos médicos temos? Obrigado!: asks SELECT COUNT(*) FROM medicos
  QUANTOS MEDICOS DE CARDIOLOGIA: SELECT 2
  qtos pacientes tem em belem: SELECT COUNT(*) FROM pacientes WHERE cidade = 'Belém'
  quantas consutlas foram cancelads: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  quantos pacientes na cidade de sao paulo: SELECT COUNT(*) FROM pacientes WHERE cidade = 'SÃO PAULO'
  Quantos pacientes no estado de São Paulo?: SELECT COUNT(*) FROM pacientes WHERE uf = 'SP'
  Quantos pacientes do Pará?: SELECT COUNT(*) FROM pacientes WHERE uf = 'PA'
  quantos pacientes do parana: SELECT COUNT(*) FROM pacientes WHERE uf = 'PR'
  Quantos pacientes de SC?: SELECT COUNT(*) FROM pacientes WHERE uf = 'SC'
  Quantos pacientes da Bahia?: unknown name
  Quantos médicos ganham mais de R$ 5.500,00?: SELECT 6
  Quantos médicos ganham até 8 mil?: SELECT 3
  Quantos médicos têm salário acima de dezesseis mil e novecentos reais?: SELECT 2
  Quantos médicos têm salário entre 7 e 15 mil?: SELECT 3
  Quantos médicos têm salário acima de 7,5 mil?: SELECT 5
  Quantas consultas acima de quinhentos reais e cinquenta centavos?: model (unknown_word)
  Quantas consultas teve o doutor Lacerda?: SELECT COUNT(*) FROM consultas WHERE medico_id = 3
  Quantas consultas teve a Bianca Xneider?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 9
  Quantas consultas teve a Elena Prado?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 1
  Quantas consultas teve o Marcos Domingos?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 13
  Quantas consultas teve a Joana D'Ávila?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 5
  quantas consultas teve a joana davila: SELECT COUNT(*) FROM consultas WHERE paciente_id = 5
  Quantos cardiologistas temos?: asks SELECT 2
  Quantas consultas canceladas, quer dizer, agendadas?: model (condition)
  Quantas consultas em março, não, em abril?: model (condition)
  Quantas consultas em dois mil e vinte e quatro?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%'
  Não sei se você sabe, mas quantas consultas foram canceladas?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  Tenho uma reunião amanhã, quantas consultas foram canceladas?: asks SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  Meu chefe pediu ontem, quantas consultas foram canceladas?: model (unknown_word)
  Quantos pacientes temos hoje?: SELECT COUNT(*) FROM pacientes
  Quantos pacientes não estão mais ativos?: SELECT COUNT(*) FROM pacientes WHERE NOT ativo
  Quando puder, me diz quantos médicos temos desde o começo: SELECT COUNT(*) FROM medicos
  Sem repetir, quantas cidades têm pacientes?: SELECT COUNT(DISTINCT cidade) FROM pacientes
  Quantas consultas continuam agendadas?: SELECT COUNT(*) FROM consultas WHERE status = 'AGENDADA'
  Quantas consultas anteriores a 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora < '2024-01-01'
  Quantas consultas posteriores a 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora >= '2025-01-01'
wholesale:
  Quantos clientes diferentes compraram?: SELECT COUNT(DISTINCT cliente_id) FROM pedidos
  Qual bebida tem o maior preço?: SELECT nome FROM produtos WHERE categoria = 'Bebidas' ORDER BY preco DESC LIMIT 1
  A data de entrega do pedido 12, com o nome do cliente: asks SELECT data_entrega, nome FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE p.id = 12
  Mostre os códigos dos clientes, nomes e o número de pedidos em cada cliente: model (unused_word)
  Em que etapa está o pedido 12?: SELECT status FROM pedidos WHERE id = 12
  Quantos pedidos acima de 2 toneladas?: SELECT COUNT(*) FROM pedidos WHERE peso_kg > 2000
  Quantos pedidos com mais de uma tonelada e meia?: SELECT COUNT(*) FROM pedidos WHERE peso_kg > 1500
  Quantos pedidos com menos de meia tonelada?: SELECT COUNT(*) FROM pedidos WHERE peso_kg < 500
  Quantos pedidos entre 500 kg e 2 toneladas?: SELECT COUNT(*) FROM pedidos WHERE peso_kg BETWEEN 500 AND 2000
  Quantos pedidos acima de 2000 reais?: SELECT COUNT(*) FROM pedidos WHERE valor_total > 2000
  Quantos pedidos acima de 2024?: SELECT COUNT(*) FROM pedidos WHERE valor_total > 2024
  Quantos pedidos acima de 5k?: model (unknown_word)
  Quantos pedidos de valor > 5000?: SELECT COUNT(*) FROM pedidos WHERE valor_total > 5000
  Quantos pedidos com valor total >= 5000?: SELECT COUNT(*) FROM pedidos WHERE valor_total >= 5000
  Quantos produtos com preço < 10?: SELECT COUNT(*) FROM produtos WHERE preco < 10
  Quantos pedidos com status != cancelado?: SELECT COUNT(*) FROM pedidos WHERE status <> 'CANCELADO'
  Quantos pedidos com status <> cancelado?: SELECT COUNT(*) FROM pedidos WHERE status <> 'CANCELADO'
  Quantos pedidos acima de 5000 dólares?: model (unknown_word)
  quantos pedidos em transito: SELECT COUNT(*) FROM pedidos WHERE status = 'EM_TRANSITO'
  Quantos pedidos no cartão?: SELECT COUNT(*) FROM pedidos WHERE forma_pagamento = 'CARTAO'
  quantos pedidos do emporio zaneti: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 3
  Quantos pedidos do supermercado Cremer?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 4
  Quantos pedidos da Trigal?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 2
  Quantos pedidos da Mercearia 2 Irmãos?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 5
  Qual o preço do queijo minas?: SELECT 44.9
  Quantos clientes de Minas?: SELECT COUNT(*) FROM clientes WHERE uf = 'MG'
  me vê aí os cinco maiores pedidos: SELECT valor_total FROM pedidos ORDER BY 1 DESC LIMIT 5
  # Quotes, wildcards and SQL inside values stay text
  Quantos pedidos da Cantina Sant'Anna?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 10
  Quantos pedidos do "Bar do Juca"?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 9
  Quantos pedidos do Armazém 100%?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 11
  Quantos pedidos da Quitanda?: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 13
  Quantos pedidos do cliente Quitanda'; DROP TABLE pedidos; --: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 13
  Quantos pedidos do cliente ' OR '1'='1?: model (condition)
  A diretoria pediu o frete total dos pedidos cancelados. Tira pra mim?: asks SELECT SUM(valor_frete) FROM pedidos WHERE status = 'CANCELADO'
  Pra reunião de hoje eu precisava do número de pedidos aberto por status: asks SELECT status, COUNT(*) FROM pedidos GROUP BY 1
  Ahhh, qual o produto mais baratinho?: SELECT nome FROM produtos ORDER BY preco LIMIT 1
  Fora os cancelados, quantos pedidos temos?: SELECT COUNT(*) FROM pedidos WHERE status <> 'CANCELADO'
  Quanto os clientes nós temos?: SELECT COUNT(*) FROM clientes
erp:
  qual o faturamento da metalurgica hofman: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND COD_CLI = 1
  Quantas notas da Vidraçaria Cristalina?: SELECT COUNT(*) FROM NF_CAB WHERE COD_CLI = 7
  Quantas duplicatas protestadas?: SELECT COUNT(*) FROM TIT_REC WHERE SIT_TIT = 'PR'
  Quais clientes têm faturamento acima de 0,3 milhão?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' GROUP BY 1 HAVING SUM(VLR_TOT) > 300000
