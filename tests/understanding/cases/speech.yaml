# Questions as people say and type them. Laid out as planner.yaml is.
clinic:
  Oi, bom dia! Você pode me dizer quantos pacientes a gente tem, por favor?: SELECT COUNT(*) FROM pacientes
  é... então, tipo, quantas consultas canceladas, né?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  Estou montando um relatório para a diretoria, quantos médicos temos? Obrigado!: SELECT COUNT(*) FROM medicos
  QUANTOS MEDICOS DE CARDIOLOGIA: SELECT 2
  qtos pacientes tem em belem: SELECT COUNT(*) FROM pacientes WHERE cidade = 'Belém'
  quantas consutlas foram cancelads: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  quantos pacientes na cidade de sao paulo: SELECT COUNT(*) FROM pacientes WHERE cidade = 'SÃO PAULO'
  Quantos pacientes no estado de São Paulo?: SELECT COUNT(*) FROM pacientes WHERE uf = 'SP'
  Quantos pacientes do Pará?: SELECT COUNT(*) FROM pacientes WHERE uf = 'PA'
  quantos pacientes do parana: SELECT COUNT(*) FROM pacientes WHERE uf = 'PR'
  Quantos pacientes de SC?: SELECT COUNT(*) FROM pacientes WHERE uf = 'SC'
  Quantos pacientes da Bahia?: SELECT 0 | unknown name
  Quantos médicos ganham mais de R$ 5.500,00?: SELECT 6
  Quantos médicos ganham até 8 mil?: SELECT 3
  Quantos médicos têm salário acima de dezesseis mil e novecentos reais?: SELECT 2
  Quantos médicos têm salário entre 7 e 15 mil?: SELECT 3
  Quantos médicos têm salário acima de 7,5 mil?: SELECT 5
  Quantas consultas acima de quinhentos reais e cinquenta centavos?: SELECT COUNT(*) FROM consultas WHERE valor > 500.5 | model
  Quantas consultas teve o doutor Lacerda?: SELECT COUNT(*) FROM consultas WHERE medico_id = 3
  Quantas consultas teve a Bianca Xneider?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 9 | unknown name
  Quantas consultas teve a Elena Prado?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 1
  Quantas consultas teve o Marcos Domingos?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 13
  Quantas consultas teve a Joana D'Ávila?: SELECT COUNT(*) FROM consultas WHERE paciente_id = 5
  quantas consultas teve a joana davila: SELECT COUNT(*) FROM consultas WHERE paciente_id = 5
  Quantos cardiologistas temos?: SELECT 2
  Quantas consultas canceladas, quer dizer, agendadas?: SELECT COUNT(*) FROM consultas WHERE status = 'AGENDADA' | model
  Quantas consultas em março, não, em abril?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2025-04%' | model
  Quantas consultas em dois mil e vinte e quatro?: SELECT COUNT(*) FROM consultas WHERE data_hora LIKE '2024%'
  Não sei se você sabe, mas quantas consultas foram canceladas?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO'
  Tenho uma reunião amanhã, quantas consultas foram canceladas?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' | model
  Meu chefe pediu ontem, quantas consultas foram canceladas?: SELECT COUNT(*) FROM consultas WHERE status = 'CANCELADO' | model
  Quantos pacientes temos hoje?: SELECT COUNT(*) FROM pacientes | SELECT COUNT(DISTINCT paciente_id) FROM consultas WHERE data_hora LIKE '2025-08-14%'
  Quantos pacientes não estão mais ativos?: SELECT COUNT(*) FROM pacientes WHERE NOT ativo
  Quando puder, me diz quantos médicos temos desde o começo: SELECT COUNT(*) FROM medicos
  Sem repetir, quantas cidades têm pacientes?: SELECT COUNT(DISTINCT cidade) FROM pacientes
  Quantas consultas continuam agendadas?: SELECT COUNT(*) FROM consultas WHERE status = 'AGENDADA'
  Quantas consultas anteriores a 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora < '2024-01-01'
  Quantas consultas posteriores a 2024?: SELECT COUNT(*) FROM consultas WHERE data_hora >= '2025-01-01'
wholesale:
  Qual bebida tem o maior preço?: SELECT nome FROM produtos WHERE categoria = 'Bebidas' ORDER BY preco DESC LIMIT 1
  A data de entrega do pedido 12, com o nome do cliente: SELECT data_entrega, nome FROM pedidos p JOIN clientes c ON c.id = cliente_id WHERE p.id = 12
  Mostre os códigos dos clientes, nomes e o número de pedidos em cada cliente: model | SELECT cliente_id, COUNT(*) FROM pedidos GROUP BY 1
  Em que etapa está o pedido 12?: SELECT status FROM pedidos WHERE id = 12
  Quantos pedidos acima de 2 toneladas?: SELECT COUNT(*) FROM pedidos WHERE peso_kg > 2000
  Quantos pedidos com mais de uma tonelada e meia?: SELECT COUNT(*) FROM pedidos WHERE peso_kg > 1500
  Quantos pedidos com menos de meia tonelada?: SELECT COUNT(*) FROM pedidos WHERE peso_kg < 500
  Quantos pedidos entre 500 kg e 2 toneladas?: SELECT COUNT(*) FROM pedidos WHERE peso_kg BETWEEN 500 AND 2000
  Quantos pedidos acima de 2000 reais?: SELECT COUNT(*) FROM pedidos WHERE valor_total > 2000
  Quantos pedidos acima de 2024?: SELECT COUNT(*) FROM pedidos WHERE valor_total > 2024 | clarify | model
  Quantos pedidos acima de 5k?: SELECT COUNT(*) FROM pedidos WHERE valor_total > 5000 | model
  Quantos pedidos de valor > 5000?: SELECT COUNT(*) FROM pedidos WHERE valor_total > 5000 | model
  Quantos pedidos com valor total >= 5000?: SELECT COUNT(*) FROM pedidos WHERE valor_total >= 5000 | model
  Quantos produtos com preço < 10?: SELECT COUNT(*) FROM produtos WHERE preco < 10 | model
  Quantos pedidos com status != cancelado?: SELECT COUNT(*) FROM pedidos WHERE status <> 'CANCELADO' | model
  Quantos pedidos com status <> cancelado?: SELECT COUNT(*) FROM pedidos WHERE status <> 'CANCELADO' | model
  Quantos pedidos acima de 5000 dólares?: model | not held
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
  Quantos pedidos do cliente Quitanda'; DROP TABLE pedidos; --: SELECT COUNT(*) FROM pedidos WHERE cliente_id = 13 | change
  Quantos pedidos do cliente ' OR '1'='1?: model | unknown name
  A diretoria pediu o frete total dos pedidos cancelados. Tira pra mim?: SELECT SUM(valor_frete) FROM pedidos WHERE status = 'CANCELADO'
  Pra reunião de hoje eu precisava do número de pedidos aberto por status: SELECT status, COUNT(*) FROM pedidos GROUP BY 1
  Ahhh, qual o produto mais baratinho?: SELECT nome FROM produtos ORDER BY preco LIMIT 1
  Fora os cancelados, quantos pedidos temos?: SELECT COUNT(*) FROM pedidos WHERE status <> 'CANCELADO'
  Quanto os clientes nós temos?: SELECT COUNT(*) FROM clientes
erp:
  qual o faturamento da metalurgica hofman: SELECT SUM(VLR_TOT) FROM NF_CAB WHERE SIT_NF = 'A' AND COD_CLI = 1
  Quantas notas da Vidraçaria Cristalina?: SELECT COUNT(*) FROM NF_CAB WHERE COD_CLI = 7
  Quantas duplicatas protestadas?: SELECT COUNT(*) FROM TIT_REC WHERE SIT_TIT = 'PR'
  Quais clientes têm faturamento acima de 0,3 milhão?: SELECT NOM_CLI FROM NF_CAB JOIN CAD_CLI USING (COD_CLI) WHERE SIT_NF = 'A' GROUP BY 1 HAVING SUM(VLR_TOT) > 300000
