tables:
  clientes:
    synonyms: [cliente, embarcador]
    date: data_cadastro
    columns:
      nome_razao_social: {synonyms: [nome, razão social]}
      cnpj_cpf: {synonyms: [CNPJ, CPF]}
      email_contato: {synonyms: [e-mail]}
      telefone_contato: {synonyms: [telefone]}
  operacoes_logisticas:
    synonyms: [operação, carga, remessa, pedido]
    date: data_emissao
    columns:
      status: {synonyms: [situação]}
      data_previsao_entrega: {synonyms: [previsão de entrega]}
      data_entrega_realizada: {synonyms: [data de entrega]}
      uf_coleta: {synonyms: [estado de origem]}
      cidade_coleta: {synonyms: [cidade de origem]}
      uf_destino: {synonyms: [estado de destino]}
      natureza_carga: {synonyms: [tipo de carga]}
      codigo_rastreio: {synonyms: [código de rastreamento]}
metrics:
  faturamento:
    sql: "SUM(operacoes_logisticas.valor_frete)"
    where: "operacoes_logisticas.status <> 'CANCELADO'"
